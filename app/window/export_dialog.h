#pragma once

#include "window/files.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace sandtable::ui {

class CodeView;
class Sheet;

/// Shows what an export will be, writes it, and has the document remember it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(OpenDocument& document, Files& files, QWidget* parent);

    void accept() override;

private:
    Sheet* makeRemembered();
    void recall(const ExportTarget& target);
    void followFormat();
    void browse();
    QString path() const;
    ExportTarget target() const;
    bool mayReplace(const QString& path);
    void remember();

    OpenDocument& m_document;
    Files& m_files;
    CodeView* m_preview;
    QLineEdit* m_path;
    QCheckBox* m_selfTest;
    QCheckBox* m_onSave;
    QPushButton* m_export = nullptr;
    QString m_ending;
};

} // namespace sandtable::ui
