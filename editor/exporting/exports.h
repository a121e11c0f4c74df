#pragma once

#include "engine/problem.h"
#include "model/document.h"

namespace sandtable {

struct ExportResult {
    QByteArray bytes;    ///< Empty if there are errors.
    QStringList notices; ///< What the format cannot hold, and what the user has to supply.
    std::vector<Problem> errors;
};

struct ExportFormat {
    QString name; ///< As `--to` takes it.
    QString suffix;
    QString title;
    bool isText = true;
    bool isCode = false;
    /// `machine` and `scenario` are positions in the document's lists.
    std::function<ExportResult(const Document&, int machine, int scenario)> write;
};

/// The one list that the command line, the export dialog and the code view all offer.
const std::vector<ExportFormat>& exportFormats();

/// Throws Error for an unknown format, or a diagram that cannot be laid out.
ExportResult exportAs(const QString& format, const Document& document, int machine, int scenario);

} // namespace sandtable
