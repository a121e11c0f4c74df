#include "panels/compare/revision_dialog.h"

#include "widgets/look.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace sandtable::ui {
namespace {

constexpr int shortHash = 7;

OtherVersion versionOf(const GitHistory& history, const Commit& commit, const QString& typed) {
    const QString name = commit.hash.startsWith(typed) ? commit.hash.left(shortHash) : typed;
    return {RevisionDialog::tr("%1, “%2”").arg(name, commit.subject), history.documentIn(commit),
            history.fileIn(commit)};
}

} // namespace

RevisionDialog::RevisionDialog(QWidget* parent, const QString& file)
    : QDialog(parent), m_file(file), m_list(panelList(tr("Commits"), 4)), m_typed(new QLineEdit),
      m_trouble(hintLabel()), m_progress(new QProgressBar) {
    setWindowTitle(tr("Compare with a git revision"));
    resize(760, 440);
    m_list->setFrameShape(QFrame::StyledPanel);
    m_list->setHeaderHidden(false);
    m_list->setHeaderLabels({tr("Subject"), tr("Author"), tr("Date"), tr("Commit")});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_typed->setAccessibleName(tr("Revision"));
    m_typed->setPlaceholderText(tr("Or type a branch, a tag or a hash"));
    m_trouble->setAccessibleName(tr("Trouble"));
    m_trouble->setProperty("role", "error");
    m_trouble->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setRange(0, 0);
    m_progress->setFixedSize(90, 8);
    m_progress->setTextVisible(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_compare = buttons->addButton(tr("Compare"), QDialogButtonBox::AcceptRole);
    m_compare->setDefault(true);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_trouble, 1);
    foot->addWidget(m_progress);
    foot->addWidget(buttons, 0, Qt::AlignBottom);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(hintLabel(tr("The commits that changed %1, the latest first.").arg(QFileInfo(file).fileName())));
    layout->addWidget(m_list, 1);
    layout->addWidget(m_typed);
    layout->addLayout(foot);

    connect(buttons, &QDialogButtonBox::accepted, this, &RevisionDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &RevisionDialog::accept);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (!m_list->selectedItems().isEmpty())
            m_typed->clear();
        tell({});
    });
    connect(m_typed, &QLineEdit::textEdited, this, [this] {
        m_list->clearSelection();
        tell({});
    });
    m_listing.start([file](const auto&) { return GitHistory(file).commits(); },
                    [this](const QList<Commit>& commits) { list(commits); },
                    [this](const QString& cause) { tell(cause); });
    tell({});
}

void RevisionDialog::list(const QList<Commit>& commits) {
    constexpr int widestColumn = 200;
    m_commits = commits;
    for (const Commit& commit : commits) {
        const QString date = QLocale::system().toString(commit.date.toLocalTime(), QLocale::ShortFormat);
        auto* row = new QTreeWidgetItem(m_list, {commit.subject, commit.author, date, commit.hash.left(shortHash)});
        row->setToolTip(0, plainTip(commit.subject + '\n' + commit.path));
        row->setForeground(3, theme().muted);
    }
    for (int column = 1; column < m_list->columnCount(); ++column) {
        m_list->resizeColumnToContents(column);
        m_list->setColumnWidth(column, std::min(m_list->columnWidth(column) + 16, widestColumn));
    }
    if (m_typed->text().isEmpty())
        m_list->setCurrentItem(m_list->topLevelItem(0));
    tell(commits.isEmpty() ? tr("The file has not been committed on this branch. Type another that has it.")
                           : QString());
}

void RevisionDialog::tell(const QString& trouble) {
    m_trouble->setText(trouble);
    m_progress->setVisible(isBusy());
    m_compare->setEnabled(!m_typed->text().trimmed().isEmpty() || !m_list->selectedItems().isEmpty());
}

void RevisionDialog::accept() {
    const QString typed = m_typed->text().trimmed();
    const Commit listed = m_commits.value(m_list->currentIndex().row());
    const auto read = [=, file = m_file](const auto&) {
        const GitHistory history(file);
        return versionOf(history, typed.isEmpty() ? listed : history.find(typed), typed);
    };
    m_reading.start(
        read,
        [this](const OtherVersion& version) {
            m_version = version;
            QDialog::accept();
        },
        [this](const QString& cause) { tell(cause); });
    tell({});
}

} // namespace sandtable::ui
