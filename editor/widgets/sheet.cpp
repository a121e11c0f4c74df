#include "widgets/sheet.h"

#include "base/error.h"
#include "base/lists.h"
#include "formats/tables/csv.h"
#include "widgets/choice_edit.h"
#include "widgets/look.h"
#include "widgets/typing.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QMetaProperty>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

constexpr int rowHeight = 26;

} // namespace

class Sheet::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Sheet& sheet) : QStyledItemDelegate(&sheet), m_sheet(sheet) {
        // A list whose text is one of its choices activates that as it loses the focus, when it is already closed.
        connect(this, &Delegate::closeEditor, this, [this](QWidget* editor) {
            if (auto* box = qobject_cast<QComboBox*>(editor))
                disconnect(box, &QComboBox::activated, this, nullptr);
        });
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        auto* self = const_cast<Delegate*>(this);
        const Column& column = m_sheet.m_columns[index.column()];
        const ExpressionContext context = column.expression ? column.expression(index.row()) : ExpressionContext();
        QWidget* editor = context.scope    ? self->expressionEditor(context, parent)
                          : column.choices ? self->choiceEditor(column.choices(), parent)
                                           : QStyledItemDelegate::createEditor(parent, option, index);
        trackTyping(
            *editor, [this] { return !m_isWriting; },
            [=, this] {
                m_sheet.write(index, editor->property(editor->metaObject()->userProperty().name()).toString());
            });
        return editor;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        // A refresh must not undo what is being typed.
        if (editor->property("isFilled").toBool())
            return;
        editor->setProperty("isFilled", true);
        QStyledItemDelegate::setEditorData(editor, index);
        if (auto* edit = qobject_cast<QPlainTextEdit*>(editor))
            edit->selectAll();
        if (auto* box = qobject_cast<QComboBox*>(editor))
            box->lineEdit()->selectAll();
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        const QScopedValueRollback writing(m_isWriting, true);
        QStyledItemDelegate::setModelData(editor, model, index);
    }

protected:
    /// Qt acts on Enter only after the keys that are already waiting, and forgets a Tab whose edit moves the row.
    bool eventFilter(QObject* watched, QEvent* event) override {
        auto* editor = qobject_cast<QWidget*>(watched);
        const int key = editor && event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
            finish(editor, key == Qt::Key_Tab ? EditNextItem : EditPreviousItem);
        else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !qobject_cast<ExpressionEdit*>(editor))
            finish(editor);
        else
            return QStyledItemDelegate::eventFilter(watched, event);
        return true;
    }

private:
    QWidget* expressionEditor(const ExpressionContext& context, QWidget* parent) {
        auto* edit = new ExpressionEdit(context, false, parent);
        edit->setLineWrapMode(QPlainTextEdit::NoWrap);
        connect(edit, &ExpressionEdit::accepted, this, [=, this] { finish(edit); });
        connect(edit, &ExpressionEdit::checked, this, [=, this] {
            const ExpressionEdit::Finding mistake = edit->firstMistake();
            m_sheet.say(mistake.message +
                        (mistake.offer.isEmpty() ? QString() : Sheet::tr(" %1: Alt+Enter").arg(mistake.offer)));
        });
        return edit;
    }

    QWidget* choiceEditor(const QStringList& choices, QWidget* parent) {
        auto* box = new ChoiceEdit(choices, parent);
        connect(box, &QComboBox::activated, this, [=, this] { finish(box); });
        return box;
    }

    void finish(QWidget* editor, EndEditHint next = NoHint) {
        if (editor->isHidden())
            return;
        emit commitData(editor);
        if (!editor->isHidden())
            emit closeEditor(editor);
        emit m_sheet.live().m_table->itemDelegate()->closeEditor(nullptr, next);
    }

    Sheet& m_sheet;
    mutable bool m_isWriting = false;
};

class Sheet::Model : public QAbstractTableModel {
public:
    explicit Model(Sheet& sheet) : QAbstractTableModel(&sheet), m_sheet(sheet) {}

    int rowCount(const QModelIndex& /*parent*/ = {}) const override { return m_count; }
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return countOf(m_sheet.m_columns); }

    void refresh() {
        const int count = m_sheet.m_rows.count();
        if (count > m_count) {
            beginInsertRows({}, m_count, count - 1);
            m_count = count;
            endInsertRows();
        } else if (count < m_count) {
            beginRemoveRows({}, count, m_count - 1);
            m_count = count;
            endRemoveRows();
        }
        m_sheet.m_table->viewport()->update();
        m_sheet.m_table->verticalHeader()->viewport()->update();
    }

    /// For while the first column is scrolled out of view.
    void nameRows(bool names) {
        if (std::exchange(m_namesRows, names) != names && m_count > 0)
            emit headerDataChanged(Qt::Vertical, 0, m_count - 1);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const Rows& rows = m_sheet.m_rows;
        if (orientation == Qt::Horizontal)
            return role == Qt::DisplayRole   ? m_sheet.m_columns[section].heading
                   : role == Qt::ToolTipRole ? plainTip(m_sheet.m_columns[section].help)
                                             : QVariant();
        if (role == Qt::DisplayRole && section < rows.count())
            return rows.number   ? rows.number(section)
                   : m_namesRows ? m_sheet.m_columns.front().get(section).left(16)
                                 : QString::number(section + 1);
        if (m_sheet.isLocked(section))
            return role == Qt::DecorationRole ? icon("lock-fill", &render::Theme::muted) : QVariant();
        if (role == Qt::DecorationRole && rows.move)
            return icon("grip-vertical", &render::Theme::muted);
        return role == Qt::ToolTipRole && rows.move ? Sheet::tr("Drag to change the order") : QVariant();
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        const Column& column = m_sheet.m_columns[index.column()];
        const Qt::ItemFlags editing = column.isFlag ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable;
        return Qt::ItemIsEnabled | Qt::ItemIsSelectable |
               (column.set && !m_sheet.isLocked(index.row()) ? editing : Qt::NoItemFlags);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Column& column = m_sheet.m_columns[index.column()];
        const int row = index.row();
        if (row >= m_sheet.m_rows.count())
            return {};
        const auto problem = [&] { return column.problem ? column.problem(row) : QString(); };
        switch (role) {
        case Qt::DisplayRole: return column.shown ? column.shown(row) : data(index, Qt::EditRole);
        case Qt::EditRole: return column.isFlag ? QVariant() : column.get(row);
        case Qt::CheckStateRole:
            return column.isFlag ? (column.get(row) == "true" ? Qt::Checked : Qt::Unchecked) : QVariant();
        case Qt::ToolTipRole: return plainTip(problem().isEmpty() ? column.get(row) : problem());
        case Qt::DecorationRole:
            return problem().isEmpty() ? QVariant() : icon("exclamation-circle-fill", &render::Theme::error);
        case Qt::ForegroundRole: return m_sheet.isLocked(row) ? theme().muted : QVariant();
        case Qt::BackgroundRole:
            return m_sheet.m_rows.isLit && m_sheet.m_rows.isLit(row) ? render::faded(theme().live, 0.16) : QVariant();
        default: return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int role) override {
        if (const auto refusal =
                m_sheet.write(index, role == Qt::CheckStateRole ? literalText(value.toBool()) : value.toString()))
            m_sheet.live().say(*refusal);
        return true;
    }

private:
    Sheet& m_sheet;
    int m_count = 0;
    bool m_namesRows = false;
};

Sheet::Sheet(const QString& name, std::vector<Column> columns, Rows rows, QWidget* parent)
    : QWidget(parent), m_columns(std::move(columns)), m_rows(std::move(rows)), m_model(new Model(*this)),
      m_table(new QTableView), m_message(hintLabel()) {
    m_table->setAccessibleName(name);
    m_table->setModel(m_model);
    m_table->setItemDelegate(new Delegate(*this));
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setWordWrap(false);
    m_table->setCornerButtonEnabled(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::AnyKeyPressed |
                             QAbstractItemView::EditKeyPressed);
    QHeaderView* headings = m_table->horizontalHeader();
    headings->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    headings->setHighlightSections(false);
    headings->setMinimumSectionSize(48);
    for (int column = 0; column < countOf(m_columns); ++column) {
        if (m_columns[column].width > 0)
            headings->resizeSection(column, m_columns[column].width);
        else
            headings->setSectionResizeMode(column, QHeaderView::Stretch);
    }
    QHeaderView* numbers = m_table->verticalHeader();
    numbers->setDefaultSectionSize(rowHeight);
    numbers->setSectionResizeMode(QHeaderView::Fixed);
    numbers->setSectionsMovable(static_cast<bool>(m_rows.move));
    numbers->setVisible(m_rows.move || m_rows.number);
    connect(m_table->horizontalScrollBar(), &QScrollBar::valueChanged, this,
            [this](int by) { m_model->nameRows(by >= m_table->columnWidth(0)); });
    connect(numbers, &QHeaderView::sectionMoved, this, [this](int, int from, int to) { dragged(from, to); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& now) {
        if (m_rows.chosen && now.isValid() && now.row() < m_rows.count() && !m_isFollowing && m_table->hasFocus())
            m_rows.chosen(now.row());
    });

    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(m_table, signal, this, [this](const QModelIndex& cell) {
            if (m_rows.clicked && cell.row() < m_rows.count())
                m_rows.clicked(cell.row());
        });

    auto* bar = new QHBoxLayout;
    addButtons(bar);
    bar->addWidget(m_message, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_table, 1);
    layout->addLayout(bar);
    setFocusProxy(m_table);
    refresh();
}

void Sheet::addButtons(QHBoxLayout* bar) {
    const auto add = [&](bool isOffered, const QString& iconName, const QString& title, const QKeySequence& keys,
                         const std::function<void(Sheet&)>& run) {
        if (!isOffered)
            return;
        QAction* action = makeAction(this, title, iconName, keys, title, [=, this] {
            commitTyping();
            run(live());
        });
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        addAction(action);
        QToolButton* button = iconButton(iconName, title, {});
        button->setDefaultAction(action);
        bar->addWidget(button, 0, Qt::AlignTop);
    };
    add(static_cast<bool>(m_rows.add), "plus-lg", tr("Add a row"), Qt::Key_Insert, &Sheet::addRow);
    add(static_cast<bool>(m_rows.remove), "dash-lg", tr("Remove the selected rows"), {}, &Sheet::removeSelected);
    add(static_cast<bool>(m_rows.move), "arrow-up", tr("Move up"), Qt::ALT | Qt::Key_Up,
        [](Sheet& sheet) { sheet.moveCurrent(-1); });
    add(static_cast<bool>(m_rows.move), "arrow-down", tr("Move down"), Qt::ALT | Qt::Key_Down,
        [](Sheet& sheet) { sheet.moveCurrent(1); });
    add(static_cast<bool>(m_rows.paste), "clipboard", tr("Paste rows from a spreadsheet"), {}, &Sheet::paste);
}

void Sheet::fitToRows() {
    m_fitsRows = true;
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    refresh();
}

void Sheet::setLocked(bool isLocked) {
    m_isLocked = isLocked;
    for (QAction* action : actions())
        action->setEnabled(!isLocked);
    m_table->verticalHeader()->setSectionsMovable(m_rows.move && !isLocked);
}

bool Sheet::isLocked(int row) const {
    return m_isLocked || (m_rows.isLocked && row >= 0 && row < m_rows.count() && m_rows.isLocked(row));
}

Sheet& Sheet::live() {
    return m_successor ? m_successor->live() : *this;
}

void Sheet::handOver(Sheet& successor) {
    m_successor = &successor;
    const QModelIndex cell = m_table->currentIndex();
    successor.showCell(std::min(std::max(cell.row(), 0), successor.m_model->rowCount() - 1),
                       std::max(cell.column(), 0));
    successor.m_table->setFocus();
}

std::optional<QString> Sheet::write(const QModelIndex& cell, const QString& text) {
    const Column& column = m_columns[cell.column()];
    const QString meant = column.choices ? spelledAsIn(column.choices(), text.trimmed()) : text.trimmed();
    if (cell.row() >= m_rows.count() || meant == column.get(cell.row()))
        return std::nullopt;
    return column.set(cell.row(), meant);
}

/// The new row becomes the current one, so that what is typed next goes there.
void Sheet::addRow() {
    const int current = m_table->currentIndex().row();
    const int before = m_rows.count();
    {
        // Without a current row, the focus goes to the first, which is no choice of the user's.
        const QScopedValueRollback following(m_isFollowing, true);
        m_table->show();
        m_table->setFocus();
    }
    m_rows.add(current);
    Sheet& sheet = live();
    sheet.refresh();
    if (const int row = m_rows.addsBelowCurrent && current >= 0 ? current + 1 : before; sheet.m_rows.count() > before)
        sheet.showCell(row, sheet.columnToType(row));
}

/// The first that takes text, unless a later one has some: a row may use only some of the columns.
int Sheet::columnToType(int row) const {
    QList<int> typed;
    for (int column = 0; column < countOf(m_columns); ++column)
        if (m_columns[column].set && !m_columns[column].isFlag)
            typed << column;
    const auto used = std::ranges::find_if(typed, [&](int column) { return !m_columns[column].get(row).isEmpty(); });
    return used == typed.end() ? typed.value(0) : *used;
}

void Sheet::refresh() {
    const QScopedValueRollback following(m_isFollowing, true);
    m_model->refresh();
    say({});
    for (int column = 0; column < countOf(m_columns); ++column)
        if (m_columns[column].isOffered)
            m_table->setColumnHidden(column, !m_columns[column].isOffered());
    if (!m_fitsRows)
        return;
    constexpr int mostRows = 12;
    m_table->setVisible(m_model->rowCount() > 0);
    // Tab would stop at this sheet for the sake of its table, which cannot take the focus while it is hidden.
    m_table->setFocusPolicy(m_table->isHidden() ? Qt::NoFocus : Qt::StrongFocus);
    m_table->setFixedHeight(m_table->horizontalHeader()->sizeHint().height() +
                            std::min(m_model->rowCount(), mostRows) * rowHeight + 1);
}

void Sheet::showRow(int row) {
    if (row != m_table->currentIndex().row())
        showCell(row, std::max(0, m_table->currentIndex().column()));
}

void Sheet::showCell(int row, int column) {
    const QScopedValueRollback following(m_isFollowing, true);
    m_table->setCurrentIndex(m_model->index(row, column));
}

void Sheet::say(const QString& refusal) {
    m_message->setText(refusal.isEmpty() && m_model->rowCount() == 0 ? m_rows.whenEmpty : refusal);
    const QString role = refusal.isEmpty() ? "hint" : "error";
    if (m_message->property("role") != role) {
        m_message->setProperty("role", role);
        m_message->style()->polish(m_message);
    }
}

/// The header has moved its section, but it is the value that has to move.
void Sheet::dragged(int from, int to) {
    if (m_isFollowing)
        return;
    {
        const QScopedValueRollback following(m_isFollowing, true);
        m_table->verticalHeader()->moveSection(to, from);
    }
    showRow(to);
    m_rows.move(from, to);
}

void Sheet::moveCurrent(int by) {
    const int row = m_table->currentIndex().row();
    if (row < 0 || row + by < 0 || row + by >= m_rows.count())
        return;
    showRow(row + by);
    m_rows.move(row, row + by);
}

QList<int> Sheet::selectedRows() const {
    QSet<int> rows;
    for (const QModelIndex& index : m_table->selectionModel()->selectedIndexes())
        rows << index.row();
    QList<int> sorted = rows.values();
    std::ranges::sort(sorted);
    return sorted;
}

void Sheet::copy() {
    QList<QStringList> cells;
    for (const int row : selectedRows()) {
        cells.emplace_back();
        for (const Column& column : m_columns)
            cells.last() << column.get(row);
    }
    if (!cells.isEmpty())
        QApplication::clipboard()->setText(m_rows.copy ? m_rows.copy(selectedRows()) : writeRows(cells, '\t'));
}

/// Text without tabs or lines goes into the current cell.
void Sheet::paste() {
    const QString text = QApplication::clipboard()->text();
    const QModelIndex cell = m_table->currentIndex();
    try {
        if (cell.flags().testFlag(Qt::ItemIsEditable) && !text.contains('\t') && !text.trimmed().contains('\n'))
            m_model->setData(cell, text, Qt::EditRole);
        else if (m_rows.paste)
            m_rows.paste(text);
    } catch (const Error& error) {
        say(error.message());
    }
}

void Sheet::removeSelected() {
    QList<int> rows = selectedRows();
    std::ranges::reverse(rows);
    if (m_rows.remove && !rows.isEmpty())
        m_rows.remove(rows);
}

bool Sheet::renameSelected() {
    if (m_table->currentIndex().flags().testFlag(Qt::ItemIsEditable))
        m_table->edit(m_table->currentIndex());
    return true;
}

void Sheet::selectEverything() {
    m_table->selectAll();
}

} // namespace sandtable::ui
