#include "render/painting/comment_painter.h"

#include "base/lists.h"

namespace sandtable::render {

void CommentPainter::paper(const QRectF& box) {
    m_painter.setPen(mixed(m_theme.note, m_theme.warning, 0.3));
    m_painter.setBrush(m_theme.note);
    m_painter.drawRoundedRect(box, 4, 4);
}

void CommentPainter::boxes() {
    m_painter.setOpacity(1);
    if (!m_figure.note.isEmpty())
        paper(m_figure.noteRect);
    for (int index = 0; index < countOf(m_figure.comments); ++index) {
        const CommentShape& comment = m_figure.comments[index];
        if (!comment.isShown)
            continue;
        if (comment.isFrame) {
            m_painter.setPen(QPen(faded(m_theme.line, 0.45), 1));
            m_painter.setBrush(faded(m_theme.line, 0.07));
            m_painter.drawRoundedRect(comment.box, 4, 4);
        } else {
            paper(comment.box);
        }
        if (index == m_marks.selectedComment)
            m_painter.strokePath(pathOf({comment.box.adjusted(5, 5, -5, -5)}, 7),
                                 QPen(m_theme.accent, 2 / std::min(1.0, m_scale)));
    }
}

void CommentPainter::details() {
    const QPointF inset(textInset, 8);
    lines(m_figure.note, m_figure.noteRect.translated(inset), m_theme);
    for (const CommentShape& comment : m_figure.comments)
        if (comment.isShown)
            lines(comment.lines, comment.text.translated(inset), m_theme, {},
                  comment.isFrame ? m_theme.muted : m_theme.text);
}

} // namespace sandtable::render
