#include "widgets/expression_edit.h"

#include "expr/lexer.h"
#include "widgets/look.h"
#include "widgets/undo_keys.h"

#include <QCompleter>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QStandardItemModel>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTreeView>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

constexpr int nameRole = Qt::UserRole;
constexpr int endingRole = Qt::UserRole + 1;

class ExpressionColors : public QSyntaxHighlighter {
public:
    ExpressionColors(QTextDocument* document, const ExpressionContext& context)
        : QSyntaxHighlighter(document), m_context(context) {}

protected:
    void highlightBlock(const QString& text) override {
        if (text.trimmed().isEmpty())
            return;
        expr::Lexer lexer(text);
        for (expr::Token token = lexer.next();
             token.kind != expr::TokenKind::End && token.kind != expr::TokenKind::Invalid; token = lexer.next())
            setFormat(token.span.begin, token.span.end - token.span.begin, colorOf(token.kind));
        for (const expr::Mistake& mistake : m_context.check(text).mistakes) {
            // Something missing at the end is marked on the last character.
            const int begin = std::min(mistake.span.begin, static_cast<int>(text.trimmed().size()) - 1);
            QTextCharFormat wavy = format(begin);
            wavy.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            wavy.setUnderlineColor(theme().error);
            setFormat(begin, std::max(1, mistake.span.end - begin), wavy);
        }
    }

private:
    static QColor colorOf(expr::TokenKind kind) {
        switch (kind) {
        case expr::TokenKind::Number:
        case expr::TokenKind::Truth: return theme().warning;
        case expr::TokenKind::Text: return theme().good;
        case expr::TokenKind::Operator: return theme().accent;
        case expr::TokenKind::End:
        case expr::TokenKind::Invalid:
        case expr::TokenKind::Name:
        case expr::TokenKind::Equals:
        case expr::TokenKind::Open:
        case expr::TokenKind::Close:
        case expr::TokenKind::Comma:
        case expr::TokenKind::Dot: break;
        }
        return theme().text;
    }

    const ExpressionContext& m_context;
};

/// What declaring a name would make of it, found by trying.
QString offerFor(const MachineScope& scope, const Machine& trial) {
    if (trial.curves != scope.machine().curves)
        return ExpressionEdit::tr("Make it a curve");
    if (trial.functions != scope.machine().functions)
        return trial.functions.size() > scope.machine().functions.size()
                   ? ExpressionEdit::tr("Make it a function")
                   : ExpressionEdit::tr("Make it a value that the function takes");
    if (trial.inputs != scope.machine().inputs)
        return ExpressionEdit::tr("Make it an input");
    if (trial.actions != scope.machine().actions)
        return ExpressionEdit::tr("Make it an action");
    if (trial.events != scope.machine().events)
        return ExpressionEdit::tr("Make it an event's value");
    return trial.variables != scope.machine().variables ? ExpressionEdit::tr("Make it a variable") : QString();
}

QTreeView* completionPopup() {
    auto* popup = new QTreeView;
    popup->setHeaderHidden(true);
    popup->setRootIsDecorated(false);
    popup->setUniformRowHeights(true);
    popup->setAllColumnsShowFocus(true);
    return popup;
}

} // namespace

ExpressionEdit::ExpressionEdit(ExpressionContext context, bool hasLines, QWidget* parent)
    : QPlainTextEdit(parent), m_context(std::move(context)), m_hasLines(hasLines),
      m_highlighter(new ExpressionColors(document(), m_context)), m_names(new QStandardItemModel(this)),
      m_completer(new QCompleter(m_names, this)) {
    setProperty("field", true);
    setTabChangesFocus(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A space at the end of a full line would bring one up, over the last line.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    document()->setDocumentMargin(3);
    m_completer->setPopup(completionPopup());
    m_completer->setWidget(this);
    m_completer->setCompletionRole(nameRole);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setMaxVisibleItems(9);
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            &ExpressionEdit::insertCompletion);
    connect(this, &QPlainTextEdit::textChanged, this, &ExpressionEdit::checked);
    growWithText(*this);
    onThemeChange(*this, [this] { m_highlighter->rehighlight(); });
}

QStringList ExpressionEdit::lines() const {
    QStringList lines = toPlainText().split('\n');
    for (QString& line : lines)
        line = line.trimmed();
    lines.removeAll(QString());
    return lines;
}

void ExpressionEdit::setText(const QString& text) {
    if (text != toPlainText())
        setPlainText(text);
    settle();
    m_highlighter->rehighlight();
    emit checked();
}

Checked ExpressionContext::check(const QString& text) const {
    const QString source = expressionIn ? expressionIn(text) : text;
    return source != text && source.trimmed().isEmpty() ? Checked() : scope()->check(site, source);
}

ExpressionEdit::Finding ExpressionEdit::firstMistake() const {
    const std::shared_ptr<const MachineScope> scope = m_context.scope();
    for (const QString& source : m_hasLines || text().isEmpty() ? lines() : QStringList{text()}) {
        const Checked checked = m_context.check(source);
        if (checked.mistakes.empty())
            continue;
        const expr::Mistake& mistake = checked.mistakes.front();
        Machine trial = scope->machine();
        if (!mistake.name.isEmpty() && m_context.declare)
            edits::declareUnknown(trial, m_context.site, checked, *scope, mistake.name);
        return {mistake.message, m_context.expressionIn ? m_context.expressionIn(source) : source, mistake.name,
                offerFor(*scope, trial), trial.curves != scope->machine().curves};
    }
    return {};
}

void ExpressionEdit::acceptOffer(edits::NumberCall numberCall) {
    const Finding finding = firstMistake();
    if (finding.offer.isEmpty())
        return;
    m_context.declare(finding.source, finding.name, numberCall);
    m_highlighter->rehighlight();
    emit checked();
}

std::optional<ExpressionEdit::Selected> ExpressionEdit::selected() const {
    const QString all = toPlainText();
    const int begin = textCursor().selectionStart();
    const int end = textCursor().selectionEnd();
    const int lineBegin = m_hasLines ? document()->findBlock(begin).position() : 0;
    const QString line = m_hasLines ? document()->findBlock(begin).text() : all;
    if (!all.left(end).mid(lineBegin + line.size()).trimmed().isEmpty())
        return std::nullopt;
    const QStringList earlier = all.left(lineBegin).split('\n');
    const QString source = line.trimmed();
    const auto within = [&](int position) {
        return static_cast<int>(std::clamp<qsizetype>(position - lineBegin - line.indexOf(source), 0, source.size()));
    };
    const auto isFilled = [](const QString& text) { return !text.trimmed().isEmpty(); };
    return Selected{static_cast<int>(std::ranges::count_if(earlier, isFilled)), source, {within(begin), within(end)}};
}

void ExpressionEdit::contextMenuEvent(QContextMenuEvent* event) {
    // The command may close this field, so the menu must not be waited for.
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (auto* extract = window()->findChild<QAction*>(extractCommand); extract && textCursor().hasSelection()) {
        QAction* first = menu->actions().value(0);
        menu->insertAction(first, extract);
        menu->insertSeparator(first);
    }
    menu->popup(event->globalPos());
}

QSize ExpressionEdit::sizeHint() const {
    const int lines = std::max(qRound(document()->size().height()), 1);
    return {160, lines * std::max(fontMetrics().lineSpacing(), qCeil(QFontMetricsF(font()).height())) + 10};
}

ExpressionEdit::Prefix ExpressionEdit::prefix() const {
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    if (before.count('"') % 2 == 1)
        return {before.section('"', -1), true};
    qsizetype start = before.size();
    while (start > 0 && (expr::isNameCharacter(before[start - 1]) || before[start - 1] == '.'))
        --start;
    return {before.mid(start)};
}

void ExpressionEdit::complete(bool isAskedFor) {
    const Prefix typed = prefix();
    auto* popup = static_cast<QTreeView*>(m_completer->popup());
    m_names->setRowCount(0);
    const auto offer = [&](const QString& name, const QString& shown, const QString& help, const QString& ending) {
        if (!name.startsWith(typed.text, Qt::CaseInsensitive) || name == typed.text)
            return;
        const QList row{new QStandardItem(shown), new QStandardItem(help)};
        row[0]->setData(name, nameRole);
        row[0]->setData(ending, endingRole);
        row[1]->setForeground(theme().muted);
        row[1]->setToolTip(plainTip(help));
        m_names->appendRow(row);
    };
    if (typed.isQuoted)
        for (const QString& name : m_context.quotable())
            offer(name, name, {}, "\"");
    else if (isAskedFor || !typed.text.isEmpty())
        for (const Suggestion& name : m_context.scope()->suggestions(m_context.site))
            offer(name.name, name.signature, name.help, name.needsArguments ? "(" : name.isAction ? "()" : "");
    if (m_names->rowCount() == 0) {
        popup->hide();
        return;
    }
    popup->resizeColumnToContents(0);
    // Under the whole field, so that the mistake spelt out there stays readable.
    const auto* field = dynamic_cast<ExpressionField*>(parentWidget());
    m_completer->complete({0, 0, typed.isQuoted ? 220 : 520, field ? field->sizeHint().height() : height()});
}

void ExpressionEdit::insertCompletion(const QModelIndex& index) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(cursor.position() - static_cast<int>(prefix().text.size()), QTextCursor::KeepAnchor);
    const QModelIndex name = index.siblingAtColumn(0);
    const QString ending = name.data(endingRole).toString();
    const bool isEnded = ending.startsWith(document()->characterAt(textCursor().position()));
    cursor.insertText(name.data(nameRole).toString() + (isEnded ? QString() : ending));
    m_completer->popup()->hide();
}

/// Tab takes the first name. Enter takes only one that has been picked, so that a new name can be typed.
bool ExpressionEdit::handleCompletionKey(const QKeyEvent& event) {
    QAbstractItemView* popup = m_completer->popup();
    if (!popup->isVisible())
        return false;
    const bool isEnter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    const bool hasPicked = popup->selectionModel()->hasSelection();
    if (event.key() == Qt::Key_Tab || (isEnter && hasPicked)) {
        insertCompletion(hasPicked ? popup->currentIndex() : popup->model()->index(0, 0));
        return true;
    }
    // While it is open, the window's shortcuts, such as Ctrl+S, do nothing.
    if (isEnter || event.key() == Qt::Key_Escape || event.key() == Qt::Key_Control)
        popup->hide();
    return event.key() == Qt::Key_Escape;
}

bool ExpressionEdit::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress && handleCompletionKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (offersUndoKeys(*event) && !isEdited())
        return false;
    return QPlainTextEdit::event(event);
}

void ExpressionEdit::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    event->accept();
    if (isEnter && event->modifiers().testFlag(Qt::AltModifier)) {
        acceptOffer(event->modifiers().testFlag(Qt::ShiftModifier) ? edits::NumberCall::Function
                                                                   : edits::NumberCall::Curve);
    } else if (isEnter) {
        if (m_hasLines && !event->modifiers().testFlag(Qt::ControlModifier))
            insertPlainText("\n");
        emit accepted();
    } else if (event->key() == Qt::Key_Escape) {
        emit cancelled();
    } else if (event->key() == Qt::Key_Space && event->modifiers().testFlag(Qt::ControlModifier)) {
        complete(true);
    } else {
        QPlainTextEdit::keyPressEvent(event);
        if (event->text().isEmpty() || !(event->text()[0].isPrint() || event->key() == Qt::Key_Backspace))
            return;
        complete(false);
    }
}

void ExpressionEdit::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && !m_completer->popup()->isVisible())
        emit leftField();
}

ExpressionField::ExpressionField(const ExpressionContext& context, bool hasLines, QWidget* parent)
    : QWidget(parent), m_edit(new ExpressionEdit(context, hasLines)), m_message(new QLabel) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_edit);
    layout->addWidget(m_message);
    setFocusProxy(m_edit);
    m_message->setProperty("role", "error");
    m_message->setTextFormat(Qt::RichText);
    m_message->setWordWrap(true);
    m_message->hide();
    connect(m_edit, &ExpressionEdit::checked, this, &ExpressionField::showMistake);
    connect(m_message, &QLabel::linkActivated, this, [this](const QString& link) {
        m_edit->acceptOffer(link == u"function" ? edits::NumberCall::Function : edits::NumberCall::Curve);
    });
}

void ExpressionField::showMistake() {
    const ExpressionEdit::Finding mistake = m_edit->firstMistake();
    QString link = ExpressionEdit::tr(" <a href=\"declare\">%1</a> (Alt+Enter)").arg(mistake.offer);
    if (mistake.mayBeFunction)
        link += ExpressionEdit::tr(" or <a href=\"function\">a function</a> (Alt+Shift+Enter)");
    m_message->setText(mistake.message.toHtmlEscaped() + (mistake.offer.isEmpty() ? QString() : link));
    m_message->setFocusPolicy(Qt::NoFocus);
    m_message->setVisible(!mistake.message.isEmpty());
}

} // namespace sandtable::ui
