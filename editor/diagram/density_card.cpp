#include "diagram/density_card.h"

#include "diagram/drawing.h"

#include <QEvent>

namespace sandtable::ui {

DensityCard::DensityCard(QWidget& view, const Drawing& drawing, const QWidget& above)
    : QLabel(&view), m_drawing(drawing), m_above(above) {
    setProperty("role", "card");
    setAccessibleName(tr("Left out"));
    setCursor(Qt::ArrowCursor);
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMargin(6);
    view.installEventFilter(this);
    hide();
}

void DensityCard::refresh() {
    setVisible(m_drawing.figure()->isDense);
    if (isHidden())
        return;
    const render::SelectedArrows& arrows = m_drawing.selectedArrows();
    const QString shown =
        arrows.hasMore
            ? tr("Only the first %1 of the selection are shown.").arg(render::transitionCountText(arrows.drawn.size()))
        : arrows.drawn.isEmpty() ? tr("Select a state to see the arrows that leave it.")
                                 : tr("Only the arrows of the selection are shown.");
    setText(render::densityNotice(m_drawing.machine()) + '\n' + tr("%1 The Table lists them all.").arg(shown));
    constexpr int gap = 8;
    // The overview takes up to a quarter of the view.
    const int width =
        std::min(fontMetrics().size(0, text()).width() + 4 * gap, parentWidget()->width() * 3 / 4 - 4 * gap);
    setGeometry(gap, gap + (m_above.isHidden() ? 0 : m_above.sizeHint().height() + gap / 2), width,
                heightForWidth(width));
}

bool DensityCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        refresh();
    return false;
}

} // namespace sandtable::ui
