#pragma once

#include "panels/compare/git_history.h"
#include "panels/compare/version_comparison.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QProgressBar;
class QTreeWidget;

namespace sandtable::ui {

/// Asks for a git revision of a file. It is accepted once that has been read.
class RevisionDialog : public QDialog {
    Q_OBJECT

public:
    RevisionDialog(QWidget* parent, const QString& file);

    const OtherVersion& version() const { return m_version; }
    bool isBusy() const { return m_listing.isRunning() || m_reading.isRunning(); }
    void accept() override;

private:
    void list(const QList<Commit>& commits);
    void tell(const QString& trouble);

    QString m_file;
    QList<Commit> m_commits;
    OtherVersion m_version;
    QTreeWidget* m_list;
    QLineEdit* m_typed;
    QLabel* m_trouble;
    QProgressBar* m_progress;
    QPushButton* m_compare = nullptr;
    Job<QList<Commit>> m_listing;
    Job<OtherVersion> m_reading;
};

} // namespace sandtable::ui
