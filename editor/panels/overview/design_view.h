#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "exporting/exports.h"
#include "panels/live_panel.h"

class QCheckBox;
class QLabel;

namespace sandtable::ui {

class ExportNotices;

/// Makes the design document, and says what it holds and what it leaves out.
class DesignView : public LivePanel {
    Q_OBJECT

public:
    /// `folder` is the document's.
    DesignView(OpenDocument& document, QString folder);

    /// Whether it is about the current machine alone.
    bool isOfOneMachine() const;
    void setOfOneMachine(bool isOfOne);
    /// Empty while it is being made, and if it cannot be.
    const QByteArray& bytes() const { return m_bytes; }

signals:
    void changed();

protected:
    void refresh() override;

private:
    void display(const ExportResult& result, const QString& status);

    OpenDocument& m_document;
    QString m_folder;
    QCheckBox* m_onlyOne;
    QLabel* m_status;
    ExportNotices* m_notices;
    QByteArray m_bytes;
    Job<ExportResult> m_job;
};

} // namespace sandtable::ui
