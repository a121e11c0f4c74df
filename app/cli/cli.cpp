#include "cli/cli.h"

#include "base/binary_streams.h"
#include "base/failure.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/commands.h"

#include <QDir>
#include <QFileInfo>

namespace sandtable::cli {
namespace {

struct Command {
    QString name;
    QString summary;
    int (*run)(Call&);
};

QList<Command> commands() {
    return {
        {"import", Tr::tr("Converts a table, a graph or a map to a document."), importCommand},
        {"export", Tr::tr("Writes a machine as code, a table or a picture, or a whole document for a game."),
         exportCommand},
        {"layout", Tr::tr("Lays the diagrams out afresh."), layoutCommand},
        {"check", Tr::tr("Lists a document's problems."), checkCommand},
        {"trace", Tr::tr("Runs a machine on a table of inputs, one think to a row."), traceCommand},
        {"replay", Tr::tr("Plays a game's log on the document's machines."), replayCommand},
        {"run", Tr::tr("Simulates a scenario."), runCommand},
        {"test", Tr::tr("Runs the documents' own tests."), testCommand},
        {"sweep", Tr::tr("Runs a scenario over many seeds and values."), sweepCommand},
        {"diff", Tr::tr("Lists what has changed between two versions of a document."), diffCommand},
        {"merge", Tr::tr("Merges two versions of a document by meaning."), mergeCommand},
        {"setup-git", Tr::tr("Lets git merge the documents of the present repository by meaning."), setupGitCommand},
        {"path", Tr::tr("Measures shortest paths on a map."), pathCommand},
        {"vocabulary", Tr::tr("Prints the built-in sensors and actions, as Markdown."), vocabularyCommand},
        {"schema", Tr::tr("Prints the JSON Schema of documents."), schemaCommand},
    };
}

QString overview() {
    QString text = Tr::tr("Usage: sandtable [FILE]\n"
                          "       sandtable COMMAND [options]\n\n"
                          "Without a command, opens the editor. Commands need no display.\n\n");
    for (const Command& command : commands())
        text += "  " + command.name.leftJustified(12) + command.summary + '\n';
    return text + Tr::tr("\n“sandtable COMMAND --help” lists a command's options; --version prints the version.");
}

int dispatch(QStringList arguments, Console& console) {
    if (arguments.value(1) == "help" && arguments.size() > 2)
        arguments = {arguments[0], arguments[2], "--help"};
    const QString name = arguments.value(1, "help");
    if (name == "help" || name == "--help" || name == "-h") {
        console.print(overview());
        return Success;
    }
    if (name == "--version" || name == "-v") {
        console.print(versionText());
        return Success;
    }
    const QList<Command> all = commands();
    const Command* command = findNamed(all, name);
    if (!command)
        throw Error(Tr::tr("“%1” is neither a command nor a file.").arg(name) + didYouMean(name, namesOf(all)) +
                    Tr::tr(" See “sandtable --help”."));
    Call call(arguments.mid(1), command->summary, console);
    try {
        return command->run(call);
    } catch (const Answered&) {
        return Success;
    }
}

} // namespace

bool isCommandLine(const QStringList& arguments) {
    if (arguments.size() < 2)
        return false;
    const QString& first = arguments[1];
    if (indexNamed(commands(), first) >= 0)
        return true;
    // Qt's own options, such as -style, have one dash and belong to the editor.
    if (first.startsWith('-'))
        return first.startsWith("--") || first.size() <= 2;
    const bool looksLikePath = first.contains('.') || QDir::fromNativeSeparators(first).contains('/');
    return !QFileInfo(first).isFile() && !looksLikePath;
}

int run(const QStringList& arguments, QIODevice& out, QIODevice& err) {
    Console console{out, err};
    int status = Success;
    const std::optional<Error> error = attempt([&] { status = dispatch(arguments, console); });
    if (!error)
        return status;
    console.remark(error->file.isEmpty() ? "sandtable: " + error->message() : error->message());
    return BadInput;
}

int run(const QStringList& arguments) {
    useBinaryStreams();
    QFile out;
    QFile err;
    // A caller that has closed either still gets the exit status.
    std::ignore = out.open(fileno(stdout), QIODevice::WriteOnly | QIODevice::Unbuffered);
    std::ignore = err.open(fileno(stderr), QIODevice::WriteOnly | QIODevice::Unbuffered);
    return run(arguments, out, err);
}

} // namespace sandtable::cli
