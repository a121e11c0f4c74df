#pragma once

#include "codegen/generate.h"

#include <atomic>

namespace sandtable {

/// For code: a style, and whether to write the machine, a skeleton of its host or its self-test.
using ExportOptions = codegen::Options;

struct ExportResult {
    QByteArray bytes;    ///< Empty if there are errors.
    QStringList notices; ///< What the format cannot hold, and what the user has to supply.
    std::vector<Problem> errors;
};

/// What an export that runs the document's tests needs besides the document.
struct ExportContext {
    QString folder; ///< The document's.
    const std::atomic<bool>* cancelled = nullptr;
};

struct ExportFormat {
    QString name; ///< As `--to` takes it.
    QString suffix;
    QString title;
    bool isText = true;
    bool isCode = false;
    /// `machine` and `scenario` are positions in the document's lists.
    std::function<ExportResult(const Document&, int machine, int scenario, const ExportContext&)> write;
    QStringList styles;         ///< Besides the default.
    bool hasCompanions = false; ///< Whether it can write a host skeleton and a self-test.
    bool holdsAll = false;      ///< Whether it holds all machines in its one file, if `machine` is `noId`.
};

inline constexpr QLatin1StringView designFormat("html");

/// The one list that the command line, the export dialog and the code view all offer.
const std::vector<ExportFormat>& exportFormats();

/// Those for a whole document, with the engines first.
const std::vector<codegen::FolderTarget>& folderFormats();

/// Whether the format is written for nothing less than a whole document.
bool isEngine(const QString& format);

/// Every name that `--to` takes.
QStringList formatNames();
/// Throws Error for any other.
void requireFormat(const QString& format);

/// Why an export cannot be made: a heading, and each error with its machine or scenario. Empty if there are none.
QStringList errorLines(const Document& document, const std::vector<Problem>& errors);

/// Whether it is a format with `holdsAll`.
bool holdsAllMachines(const QString& format);

/// Throws Error for an unknown format, options that it does not take, or a diagram that cannot be laid out.
ExportResult exportAs(const QString& format, const Document& document, int machine, int scenario,
                      const ExportOptions& options = {}, const ExportContext& context = {});

} // namespace sandtable
