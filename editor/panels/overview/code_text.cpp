#include "panels/overview/code_text.h"

#include "widgets/look.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QRegularExpression>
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
    QFont fixed(QStringList{"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    fixed.setPixelSize(12);
    setFont(fixed);
    setTabStopDistance(4 * QFontMetricsF(fixed).horizontalAdvance(' '));
    setAccessibleName(tr("Code"));
    setLineWrapMode(NoWrap);
    setReadOnly(true);
    setFrameShape(NoFrame);
}

QWidget* CodeText::makeCopyButton() {
    return iconButton("clipboard", tr("Copy all"), [this] { QApplication::clipboard()->setText(toPlainText()); });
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
