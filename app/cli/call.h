#pragma once

#include "base/error.h"
#include "base/rows.h"
#include "base/tr.h"
#include "formats/converted.h"

#include <QCommandLineParser>
#include <QIODevice>

namespace sandtable::cli {

enum Status { Success = 0, ProblemsFound = 1, BadInput = 2 };

/// Thrown once --help or --version has been printed, which leaves nothing to do.
struct Answered : std::exception {};

QString versionText();

struct Console {
    QIODevice& out;
    QIODevice& err;
    bool isOutTaken = false; ///< Whether a file is written to standard output, which sends all else to standard error.

    /// Throws Error if standard output takes no more, as on a full disk.
    void write(const QByteArray& bytes) const;
    void print(const QString& line) const { write(line.toUtf8() + '\n'); }
    /// To standard error, which keeps standard output fit for a pipe.
    void remark(const QString& line) const { err.write(line.toUtf8() + '\n'); }
};

/// One use of a subcommand: its arguments, and the steps that subcommands share. Everything throws Error.
class Call : public Console {
public:
    enum class Files { None, One, Many };

    /// `arguments` begin with the subcommand's name.
    Call(QStringList arguments, const QString& summary, Console console);

    /// Every subcommand that takes files also takes --encoding, --events and --json. Files::One takes one for each
    /// word of `fileName`.
    void parse(Files files, const QList<QCommandLineOption>& options = {}, const QString& fileName = "FILE");

    QStringList files() const { return m_parser.positionalArguments(); }
    QString file() const { return files().first(); }
    bool has(const QString& option) const { return m_offered.contains(option) && m_parser.isSet(option); }
    bool wantsJson() const { return has("json"); }
    QString value(const QString& option) const { return m_parser.value(option); }
    QStringList values(const QString& option) const { return m_parser.values(option); }
    QString required(const QString& option) const;
    double number(const QString& option, double fallback, double low, double high) const;
    int whole(const QString& option, int fallback, int low = 0, int high = std::numeric_limits<int>::max()) const;

    /// 0 for one on each core.
    int threads() const { return whole("threads", 0, 0, 1024); }

    /// Reads or imports a file, as --encoding, --events and --blocked say.
    Imported import(const QString& path) const;
    /// Reads or imports FILE. What an import could not carry over goes to standard error.
    Document open() const { return open(file()); }
    Document open(const QString& path) const;
    /// The rows of a file, in the encoding that --encoding names.
    std::vector<Row> table(const QString& path) const;
    /// Says on standard error what could not be carried over from a file.
    void note(const QString& path, const QStringList& notices) const;
    /// The position of the one that --machine names, or of the first.
    int machineIn(const Document& document) const;
    /// That of --scenario; else the first that runs --machine; else the first. One is added if there is none.
    int scenarioIn(Document& document) const;

    /// The bytes of what was read from FILE, for another file: the paths of its libraries start from there.
    QByteArray documentFor(const QString& output, const Document& document) const;
    /// Writes the file that the option names, in one step. Refuses to replace a file that is being read.
    void save(const QString& option, const QByteArray& bytes) const;

    /// An error that points to the subcommand's help.
    Error misuse(const QString& cause) const;

private:
    QStringList m_arguments;
    QCommandLineParser m_parser;
    QStringList m_offered{"help", "version", "json", "encoding", "events"};
};

QCommandLineOption machineOption();
QCommandLineOption scenarioOption();
QCommandLineOption blockedOption();
QCommandLineOption threadsOption();
QCommandLineOption outputOption(const QString& description);

} // namespace sandtable::cli
