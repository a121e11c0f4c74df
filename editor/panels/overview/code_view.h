#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "exporting/exports.h"
#include "panels/live_panel.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace sandtable::ui {

class CodeText;
class ExportNotices;

/// The current machine in an export format, kept up to date as it is edited.
class CodeView : public LivePanel {
    Q_OBJECT

public:
    explicit CodeView(OpenDocument& document, bool offersPictures = false);

    const ExportFormat& format() const;
    ExportOptions options() const;
    void setFormat(const QString& name, const QString& style = {}, bool records = false);
    /// The document's, in which its tests look for their files.
    void setFolder(const QString& folder) { m_folder = folder; }
    /// Empty while it is being made, and if it cannot be.
    const QByteArray& bytes() const { return m_bytes; }

signals:
    void changed();

protected:
    void refresh() override;

private:
    struct Made {
        ExportResult result;
        QString code;
        QByteArray picture;
    };

    void offerOptions();
    void display(const Made& made);

    OpenDocument& m_document;
    bool m_isForExport;
    QComboBox* m_formats;
    QComboBox* m_styles;
    QComboBox* m_outputs;
    QCheckBox* m_recorder;
    CodeText* m_text;
    QLabel* m_picture;
    ExportNotices* m_notices;
    QString m_folder;
    QByteArray m_bytes;
    Job<Made> m_job;
};

} // namespace sandtable::ui
