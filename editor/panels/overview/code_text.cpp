#include "panels/overview/code_text.h"

#include "render/fonts.h"
#include "widgets/look.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolButton>

namespace sandtable::ui {
namespace {

/// Enough to tell code from comment in every language that is exported.
QList<QTextLayout::FormatRange> colorsOfCode(const QString& line) {
    static const QRegularExpression parts(
        R"(("(?:[^"\\]|\\.)*+")|((?:--\s|//|##?\s|/\*).*|^\s*(?:--|##?|\*(?:[\s/].*)?)$)|)"
        R"(\b(\d+(?:\.\d+)?|true|false|nil|null)\b|)"
        R"(\b(and|bool|break|case|class|const|do|double|elif|else|elseif|end|export|for|func|function|if|in|let|)"
        R"(local|new|not|or|private|public|return|static|struct|switch|then|var|void|while)\b)");
    const std::array colors{theme().good, theme().muted, theme().warning, theme().accent};
    QList<QTextLayout::FormatRange> ranges;
    for (const QRegularExpressionMatch& match : parts.globalMatch(line)) {
        ranges << QTextLayout::FormatRange{static_cast<int>(match.capturedStart()),
                                           static_cast<int>(match.capturedLength())};
        ranges.last().format.setForeground(colors.at(match.lastCapturedIndex() - 1));
    }
    return ranges;
}

} // namespace

CodeText::CodeText() {
    QFont fixed(render::codeFamilies());
    fixed.setPixelSize(12);
    setFont(fixed);
    setTabStopDistance(4 * QFontMetricsF(fixed).horizontalAdvance(' '));
    setAccessibleName(tr("Code"));
    setLineWrapMode(NoWrap);
    setReadOnly(true);
    setFrameShape(NoFrame);
    setUndoRedoEnabled(false);
    m_later.setSingleShot(true);
    connect(&m_later, &QTimer::timeout, this, &CodeText::catchUp);
}

void CodeText::setCode(const QString& code) {
    // The document takes a carriage return and a line feed for one character.
    const QString next = QString(code).replace("\r\n", "\n");
    const qsizetype shown = m_head + m_stale + m_tail;
    const qsizetype sameHead = std::ranges::mismatch(std::as_const(m_code), next).in2 - next.begin();
    const qsizetype sameTail =
        std::mismatch(m_code.crbegin(), m_code.crend(), next.crbegin(), next.crend()).second - next.crbegin();
    const bool isWhole = m_stale == 0 && shown == m_code.size();
    m_head = std::min(sameHead, isWhole ? shown : m_head);
    m_tail = std::min({sameTail, isWhole ? shown : m_tail, shown - m_head, next.size() - m_head});
    m_stale = shown - m_head - m_tail;
    m_code = next;
    catchUp();
}

void CodeText::catchUp() {
    constexpr qsizetype mostAtOnce = 200'000;
    const qsizetype removed = std::min(m_stale, mostAtOnce);
    const qsizetype added = std::min(m_code.size() - m_head - m_tail, mostAtOnce);
    if (removed == 0 && added == 0)
        return;
    const int scrolled = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(m_head));
    cursor.setPosition(static_cast<int>(m_head + removed), QTextCursor::KeepAnchor);
    cursor.insertText(m_code.mid(m_head, added));
    // The lines at the two seams are to be coloured again.
    for (const qsizetype seam : {m_head, m_head + added})
        document()->findBlock(static_cast<int>(seam)).setUserState(-1);
    if (!textCursor().hasSelection())
        setTextCursor(QTextCursor(document()));
    verticalScrollBar()->setValue(scrolled);
    m_head += added;
    m_stale -= removed;
    m_later.start();
}

QWidget* CodeText::makeCopyButton() {
    return iconButton("clipboard", tr("Copy all"), [this] { QApplication::clipboard()->setText(m_code); });
}

void CodeText::paintEvent(QPaintEvent* event) {
    // A line's state says for which theme it has been coloured.
    const int coloured = theme().text.lightness();
    QTextBlock line = firstVisibleBlock();
    for (int left = viewport()->height() / fontMetrics().height() + 2; left > 0 && line.isValid(); --left) {
        if (line.userState() != coloured) {
            line.setUserState(coloured);
            line.layout()->setFormats(colorsOfCode(line.text()));
            document()->markContentsDirty(line.position(), line.length());
        }
        line = line.next();
    }
    QPlainTextEdit::paintEvent(event);
}

ExportNotices::ExportNotices() {
    setAccessibleName(tr("Notices"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    document()->setDocumentMargin(8);
    growWithText(*this);
    setReadOnly(true);
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
    hide();
}

QSize ExportNotices::sizeHint() const {
    constexpr int mostLines = 7;
    const qreal text = std::min(document()->lineCount(), mostLines) * std::ceil(QFontMetricsF(font()).lineSpacing());
    return {0, static_cast<int>(text + 2 * document()->documentMargin()) + 2};
}

void ExportNotices::say(const QStringList& errors, const QStringList& notices) {
    clear();
    QTextCharFormat red;
    red.setForeground(theme().error);
    QTextCursor cursor(document());
    cursor.insertText(errors.join('\n'), red);
    cursor.insertText((errors.isEmpty() || notices.isEmpty() ? "" : "\n") + notices.join('\n'), {});
    moveCursor(QTextCursor::Start);
    setVisible(!document()->isEmpty());
}

QCheckBox* recorderBox() {
    auto* box = new QCheckBox(CodeText::tr("Recorder"));
    box->setAccessibleName(box->text());
    box->setToolTip(CodeText::tr("Let the game write logs for the debugger, and take up your edits while it runs"));
    return box;
}

} // namespace sandtable::ui
