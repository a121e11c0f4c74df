#pragma once

#include "exporting/exports.h"
#include "exporting/folder_list.h"
#include "window/files.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QTabWidget;

namespace sandtable::ui {

class CodeView;
class DesignView;
class FolderView;
class Sheet;

/// Shows what an export will be, writes it, and has the document remember it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(OpenDocument& document, Files& files, QWidget* parent);

    void accept() override;

signals:
    void folderWritten(const QString& folder, const QString& message);

private:
    /// Where one file goes, or a folder.
    struct Destination {
        QWidget* row = nullptr;
        QLineEdit* path = nullptr;
        QCheckBox* onSave = nullptr;
        QString ending; ///< The format's. A path that has it follows a change of format.
        QString name;   ///< What is proposed before the ending.

        void setName(const QString& fresh);
        void setEnding(const QString& fresh);
    };

    Destination makeDestination(const QString& label, const QString& help, const QString& name);
    Sheet* makeRemembered();
    void recallLast();
    void recall(const ExportTarget& target);
    void followChoices();
    void browse();
    bool showsWhole() const;
    bool showsDesign() const;
    /// Of the one file that is to be written, as are the next two.
    const ExportFormat& format() const;
    ExportOptions options() const;
    const QByteArray& bytes() const;
    const Destination& destination() const { return showsWhole() ? m_folder : m_file; }
    QString pathOf(const Destination& destination) const;
    QString path() const { return pathOf(destination()); }
    ExportTarget target() const;
    bool mayReplace(const QString& path);
    bool succeeds(const std::function<void()>& writing);
    bool exportMachine();
    bool exportWhole();
    /// It takes the place of the exports to the same file, or of those `replaced` in the same folder.
    void remember(const QList<ExportKey>& replaced = {});

    OpenDocument& m_document;
    Files& m_files;
    QTabWidget* m_scope;
    CodeView* m_machine;
    FolderView* m_whole;
    DesignView* m_design;
    Destination m_file;
    Destination m_folder;
    QCheckBox* m_selfTest;
    QPushButton* m_export = nullptr;
};

} // namespace sandtable::ui
