#include "panels/overview/folder_view.h"

#include "base/lists.h"
#include "exporting/exports.h"
#include "panels/overview/code_text.h"
#include "widgets/look.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSplitter>
#include <QTreeWidget>

namespace sandtable::ui {
namespace {

constexpr int filePathRole = Qt::UserRole;

QColor colorOfChange(FileChange change) {
    switch (change) {
    case FileChange::Added: return theme().good;
    case FileChange::Changed: return theme().accent;
    case FileChange::Edited:
    case FileChange::Removed: return theme().warning;
    case FileChange::Blocked: return theme().error;
    case FileChange::Unchanged:
    case FileChange::Kept: break;
    }
    return theme().muted;
}

/// Adds the row for a folder, and those above it, if they are not there yet.
QTreeWidgetItem* folderRow(QHash<QString, QTreeWidgetItem*>& rows, const QString& path) {
    if (!rows.contains(path)) {
        const QFileInfo folder(path);
        auto* row = new QTreeWidgetItem(folderRow(rows, folder.path()), {folder.fileName()});
        row->setIcon(0, icon("folder2", &render::Theme::muted));
        row->setExpanded(true);
        rows[path] = row;
    }
    return rows[path];
}

/// The host's file begins with what the game has to answer, so it is the one to read first. In C++ that is the header,
/// which sorts last.
QString fileToReadFirst(const QStringList& paths) {
    static const QRegularExpression host(R"((.*/)?[Hh]ost\.\w+)");
    return paths.value(std::max<qsizetype>(0, paths.lastIndexOf(host)));
}

} // namespace

FolderView::FolderView(OpenDocument& document)
    : m_document(document), m_formats(new QComboBox), m_nameSpace(new QLineEdit), m_recorder(recorderBox()),
      m_summary(hintLabel()), m_list(panelList(tr("Files"), 2)), m_text(new CodeText), m_notices(new ExportNotices) {
    for (const codegen::FolderTarget& format : folderFormats())
        m_formats->addItem(format.title, format.name);
    m_formats->setAccessibleName(tr("Format"));
    m_nameSpace->setAccessibleName(tr("Namespace"));
    m_nameSpace->setPlaceholderText(tr("The usual one"));
    m_nameSpace->setToolTip(tr("Keeps global names clear of the game's"));
    m_nameSpace->setFixedWidth(170);
    m_summary->setAccessibleName(tr("Summary"));
    m_summary->setWordWrap(false);
    m_list->setRootIsDecorated(true);
    m_list->setIndentation(14);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* split = new QSplitter;
    split->addWidget(m_list);
    split->addWidget(m_text);
    split->setChildrenCollapsible(false);
    split->setStretchFactor(1, 1);
    split->setSizes({340, 820});
    QLabel* caption = hintLabel(tr("Namespace"));
    caption->setIndent(8);
    stack({rowOf({m_formats, caption, m_nameSpace, m_recorder, nullptr, m_summary, m_text->makeCopyButton()}), split,
           m_notices},
          split);
    setFocusProxy(m_formats);

    // Work that has begun cannot be cancelled, so it waits for a pause in the typing.
    m_typing.setSingleShot(true);
    m_typing.setInterval(250);
    connect(m_nameSpace, &QLineEdit::textChanged, this, [this] {
        forget();
        m_typing.start();
    });
    connect(&m_typing, &QTimer::timeout, this, [this] { invalidate(); });
    connect(m_formats, &QComboBox::currentIndexChanged, this, [this, caption](int index) {
        for (QWidget* part : QList<QWidget*>{caption, m_nameSpace})
            part->setVisible(folderFormats()[index].hasGlobals);
        invalidate();
    });
    connect(m_list, &QTreeWidget::currentItemChanged, this, &FolderView::showFile);
    connect(m_recorder, &QCheckBox::toggled, this, [this] { invalidate(); });
    document.onChange(behaviour | Section::Libraries, this, [this] { invalidate(); });
}

ExportKey FolderView::key() const {
    return {m_formats->currentData().toString(), m_nameSpace->isHidden() ? QString() : m_nameSpace->text().trimmed()};
}

void FolderView::setKey(const ExportKey& key) {
    m_nameSpace->setText(key.nameSpace);
    m_formats->setCurrentIndex(std::max(0, m_formats->findData(key.format)));
}

bool FolderView::records() const {
    return m_recorder->isChecked();
}

void FolderView::setRecords(bool records) {
    m_recorder->setChecked(records);
}

void FolderView::setFolder(const QString& folder) {
    m_folder = folder;
    if (!files().empty())
        compare();
}

void FolderView::forget() {
    m_making.cancel();
    m_comparing.cancel();
    m_made = {};
    m_summary->setText(tr("Working…"));
    m_list->setEnabled(false);
    emit changed();
}

void FolderView::refresh() {
    m_typing.stop();
    forget();
    m_making.start([document = m_document.value(), key = key(), records = records()](
                       const auto&) { return codegen::generateFolder(key.format, document, key.nameSpace, records); },
                   [this](const codegen::Folder& made) {
                       m_made = made;
                       files().empty() ? display({}, errorLines(m_document.value(), made.errors)) : compare();
                       emit changed();
                   },
                   [this](const QString& cause) { display({}, {cause}); });
}

void FolderView::compare() {
    m_comparing.start(
        [files = files(), key = key(), folder = m_folder](const auto&) { return planFolder(files, key, folder); },
        [this](const FolderPlan& plan) { display(plan, plan.obstacles); },
        [this](const QString& cause) { display({}, {cause}); });
}

void FolderView::display(const FolderPlan& plan, const QStringList& errors) {
    m_summary->setText(plan.changes.isEmpty() ? QString() : tr("Files: %1").arg(plan.summary()));
    m_notices->say(errors, m_made.notices);
    listFiles(plan.changes);
    showFile();
}

void FolderView::listFiles(const QMap<QString, FileChange>& changes) {
    QSet<QString> all(changes.keyBegin(), changes.keyEnd());
    for (const codegen::File& file : files())
        all << file.path;
    QStringList paths = all.values();
    // A folder's own files come before its folders, of which the runtime's is long and of least interest.
    std::ranges::sort(paths, {},
                      [](const QString& path) { return std::pair(path.section('/', 0, -2), path.toLower()); });
    const QString chosen = all.contains(m_chosen) ? m_chosen : fileToReadFirst(paths);
    const QSignalBlocker blocker(m_list);
    const int scrolled = m_list->verticalScrollBar()->value();
    m_list->clear();
    m_list->setEnabled(true);
    QHash<QString, QTreeWidgetItem*> folders{{".", m_list->invisibleRootItem()}};
    for (const QString& path : paths) {
        const QFileInfo file(path);
        auto* row = new QTreeWidgetItem(folderRow(folders, file.path()), {file.fileName()});
        row->setData(0, filePathRole, path);
        row->setIcon(0, icon("file-earmark-text", &render::Theme::muted));
        row->setToolTip(0, plainTip(path));
        if (changes.value(path, FileChange::Unchanged) != FileChange::Unchanged) {
            row->setText(1, wordFor(changes[path]));
            row->setForeground(1, colorOfChange(changes[path]));
            row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
        if (path == chosen)
            m_list->setCurrentItem(row);
    }
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
    if (chosen != m_chosen)
        m_list->scrollToItem(m_list->currentItem());
}

void FolderView::showFile() {
    const QString path = m_list->currentItem() ? m_list->currentItem()->data(0, filePathRole).toString() : QString();
    const int index = indexWhere(files(), &codegen::File::path, path);
    const QString text = index < 0 ? QString() : files()[index].text;
    m_text->setPlaceholderText(path.isEmpty() ? QString()
                                              : tr("An earlier export wrote this file. Exporting removes it."));
    m_text->setCode(text);
    if (!path.isEmpty() && path != m_chosen)
        m_text->verticalScrollBar()->setValue(0);
    if (!path.isEmpty())
        m_chosen = path;
}

} // namespace sandtable::ui
