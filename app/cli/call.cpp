#include "cli/call.h"

#include "base/files.h"
#include "base/lists.h"
#include "base/text.h"
#include "formats/libraries/libraries.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "formats/tables/csv.h"
#include "formats/tables/table_file.h"
#include "render/art_notices.h"

#include <QFileInfo>

namespace sandtable::cli {
namespace {

int chosen(const QStringList& names, const QString& name, const QString& complaint, const QString& file) {
    if (names.contains(name))
        return static_cast<int>(names.indexOf(name));
    constexpr int mostListed = 50;
    QString list = names.isEmpty() ? Tr::tr("none") : names.mid(0, mostListed).join(", ");
    if (names.size() > mostListed)
        list = Tr::tr("%1 and %2 more").arg(list, QString::number(names.size() - mostListed));
    throw Error(complaint.arg(name, list) + didYouMean(name, names), 0, file);
}

} // namespace

QString versionText() {
    return "Sandtable " SANDTABLE_VERSION;
}

void Console::write(const QByteArray& bytes) const {
    QIODevice& device = isOutTaken ? err : out;
    if (device.write(bytes) != bytes.size())
        throw Error(Tr::tr("The output cannot be written: %1.").arg(device.errorString()));
}

Call::Call(QStringList arguments, const QString& summary, Console console)
    : Console(console), m_arguments(std::move(arguments)) {
    m_parser.setApplicationDescription(summary);
}

void Call::parse(Files files, const QList<QCommandLineOption>& options, const QString& fileName) {
    m_parser.addOptions(options);
    for (const QCommandLineOption& option : options)
        m_offered += option.names();
    if (files != Files::None)
        m_parser.addOptions(
            {{"encoding", Tr::tr("The encoding of imported text and of tables, such as Windows-1252. Default: UTF-8."),
              "NAME"},
             {"events", Tr::tr("In an imported file, take labels of one word as events instead of inputs.")},
             {"json", Tr::tr("Print JSON instead of text for people.")}});
    m_parser.addOption({{"h", "help"}, Tr::tr("Print this help.")});
    m_parser.addOption({"version", Tr::tr("Print the version.")});
    const bool understood = m_parser.parse(m_arguments);
    if (has("help") || has("version")) {
        const QString operands = files == Files::None ? "" : ' ' + fileName + (files == Files::Many ? "..." : "");
        const QString usage = Tr::tr("Usage: sandtable %1%2 [options]").arg(m_arguments.first(), operands);
        print(has("help") ? usage + '\n' + m_parser.helpText().section('\n', 1).trimmed() : versionText());
        throw Answered();
    }
    if (!understood)
        throw misuse(m_parser.errorText());
    const QStringList given = this->files();
    const QStringList wanted = files == Files::None ? QStringList() : fileName.split(' ');
    if (given.size() < wanted.size())
        throw misuse(Tr::tr("%1 is missing.").arg(wanted[given.size()]));
    if (files != Files::Many && given.size() > wanted.size())
        throw misuse(Tr::tr("“%1” is one argument too many.").arg(given[wanted.size()]));
    // A wrong name is refused even where no file needs it.
    if (files != Files::None && has("encoding"))
        decodeText({}, value("encoding"));
    isOutTaken = std::ranges::any_of(std::array{"output", "picture", "junit"}, [&](const char* option) {
        return has(option) && isStandardOutput(value(option));
    });
}

Error Call::misuse(const QString& cause) const {
    return Error(Tr::tr("%1 See “sandtable %2 --help”.").arg(cause, m_arguments.first()));
}

QString Call::required(const QString& option) const {
    if (value(option).isEmpty())
        throw misuse(Tr::tr("The option --%1 is missing.").arg(option));
    return value(option);
}

double Call::number(const QString& option, double fallback, double low, double high) const {
    const std::optional<double> given = has(option) ? parseNumber(value(option)) : fallback;
    if (!given || *given < low || *given > high)
        throw misuse(Tr::tr("--%1 takes a number from %2 to %3, not “%4”.")
                         .arg(option, numberText(low), numberText(high), value(option)));
    return *given;
}

int Call::whole(const QString& option, int fallback, int low, int high) const {
    const double given = number(option, fallback, low, high);
    if (given != std::floor(given))
        throw misuse(Tr::tr("--%1 takes a whole number, not “%2”.").arg(option, value(option)));
    return static_cast<int>(given);
}

Imported Call::import(const QString& path) const {
    return render::withArtNotices(openFile(path, {.encoding = value("encoding"),
                                                  .blocked = has("blocked") ? values("blocked") : QStringList(),
                                                  .wordsAreEvents = has("events")}));
}

std::vector<Row> Call::table(const QString& path) const {
    return inFile(path, [&] { return readRows(readTableFile(path, value("encoding"))); });
}

void Call::note(const QString& path, const QStringList& notices) const {
    for (const QString& notice : notices)
        remark(Tr::tr("%1: note: %2").arg(path, notice));
}

Document Call::open(const QString& path) const {
    const Imported imported = import(path);
    note(path, imported.notices);
    return imported.document;
}

int Call::machineIn(const Document& document) const {
    if (has("machine"))
        return chosen(namesOf(document.machines), value("machine"), Tr::tr("There is no machine “%1”. It has: %2."),
                      file());
    if (document.machines.isEmpty())
        throw Error(Tr::tr("The document has no machine."), 0, file());
    return 0;
}

int Call::scenarioIn(Document& document) const {
    const Machine machine = has("machine") ? document.machines[machineIn(document)] : document.machines.value(0);
    if (has("scenario"))
        return chosen(namesOf(document.scenarios), value("scenario"), Tr::tr("There is no scenario “%1”. It has: %2."),
                      file());
    for (int index = 0; index < document.scenarios.size(); ++index)
        if (!has("machine") || indexWhere(document.scenarios[index].pieces, &Piece::machine, machine.name) >= 0)
            return index;
    addDefaultScenario(document, machine);
    return countOf(document.scenarios) - 1;
}

QByteArray Call::documentFor(const QString& output, const Document& document) const {
    // Where standard output ends up cannot be known.
    return writeDocumentFor(output, isStandardOutput(output) ? document : relocated(document, file(), output));
}

void Call::save(const QString& option, const QByteArray& bytes) const {
    const QString path = required(option);
    for (const QString& input : files())
        if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(input))
            throw Error(Tr::tr("The output would replace the file that it is made from."), 0, path);
    writeFile(path, bytes);
}

QCommandLineOption machineOption() {
    return {"machine", Tr::tr("Which machine, if there are several."), "NAME"};
}

QCommandLineOption scenarioOption() {
    return {"scenario", Tr::tr("Which scenario, if there are several."), "NAME"};
}

QCommandLineOption blockedOption() {
    return {"blocked", Tr::tr("A layer of a map, or a property of its tiles, that gives walls. May be repeated."),
            "NAME"};
}

QCommandLineOption threadsOption() {
    return {"threads", Tr::tr("How many threads to use. Default: one on each core."), "N"};
}

QCommandLineOption outputOption(const QString& description) {
    return {{"o", "output"}, description, "OUT"};
}

} // namespace sandtable::cli
