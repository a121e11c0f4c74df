#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "exporting/folder_writer.h"
#include "panels/live_panel.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace sandtable::ui {

class CodeText;
class ExportNotices;

/// The whole document in an export format: its files, and what writing them would do to a folder.
class FolderView : public LivePanel {
    Q_OBJECT

public:
    explicit FolderView(OpenDocument& document);

    ExportKey key() const;
    void setKey(const ExportKey& key);
    bool records() const;
    void setRecords(bool records);
    /// Looks afresh at what is in it.
    void setFolder(const QString& folder);
    /// None while they are being made, and if they cannot be.
    const std::vector<codegen::File>& files() const { return m_made.files; }

signals:
    void changed();

protected:
    void refresh() override;

private:
    void forget();
    void compare();
    void display(const FolderPlan& plan, const QStringList& errors);
    void listFiles(const QMap<QString, FileChange>& changes);
    void showFile();

    OpenDocument& m_document;
    QComboBox* m_formats;
    QLineEdit* m_nameSpace;
    QCheckBox* m_recorder;
    QLabel* m_summary;
    QTreeWidget* m_list;
    CodeText* m_text;
    ExportNotices* m_notices;
    QString m_folder;
    QString m_chosen; ///< The path of the file that is shown.
    codegen::Folder m_made;
    QTimer m_typing;
    Job<codegen::Folder> m_making;
    Job<FolderPlan> m_comparing;
};

} // namespace sandtable::ui
