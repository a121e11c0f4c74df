#pragma once

#include "document/open_document.h"

#include <QDialog>

class QLineEdit;

namespace sandtable::ui {

class CodeView;

/// Shows what an export will be, and writes it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(OpenDocument& document, const QString& folder, QWidget* parent);

    void accept() override;

private:
    void followFormat();
    void browse();

    OpenDocument& m_document;
    QString m_folder;
    CodeView* m_preview;
    QLineEdit* m_path;
    QPushButton* m_export = nullptr;
    QString m_suffix;
};

} // namespace sandtable::ui
