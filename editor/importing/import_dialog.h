#pragma once

#include "document/job.h"
#include "importing/import_draft.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QProgressBar;
class QStackedWidget;
class QTextEdit;

namespace sandtable::ui {

class ImportChoicesForm;
class StillPicture;

/// Shows what a file would be imported as, and reads it again whenever a choice changes. It changes no document.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `consequence` says what Import will do with the result.
    ImportDialog(QWidget* parent, const QString& path, const QString& consequence);

    /// What is shown. While it is still being laid out, it has no positions.
    const Document& document() const { return m_draft.imported.document; }
    bool isBusy() const;

private:
    QWidget* makeStage();
    QWidget* makeNotes();
    QWidget* makeSide();
    void read(const std::optional<ImportChoices>& choices);
    void start(const std::function<ImportDraft(const AnyJob::Cancelled&)>& work, bool isLayout);
    void take(const ImportDraft& draft, bool isLaidOut);
    void showFailure();
    void showNotes();
    void showPart();

    QString m_path;
    ImportDraft m_draft;
    bool m_awaitsLayout = false;
    QComboBox* m_parts;
    QStackedWidget* m_stage;
    StillPicture* m_picture;
    QLabel* m_failure;
    QWidget* m_notesPane;
    QLabel* m_notesHeading;
    QTextEdit* m_notes;
    QTextEdit* m_summary;
    ImportChoicesForm* m_choices;
    QProgressBar* m_progress;
    QPushButton* m_import = nullptr;
    Job<ImportDraft> m_job;
};

/// Runs the dialog. Nothing if the user cancels.
std::optional<Document> previewImport(QWidget* parent, const QString& path, const QString& consequence);

} // namespace sandtable::ui
