// How DiagramView shows the differences from another version.

#include "diagram/diagram_view.h"

namespace sandtable::ui {

void DiagramView::setChanges(const render::DiagramChanges& marks, const QList<diff::Change>& changes) {
    const bool begins = m_changes.isEmpty() != changes.isEmpty();
    m_changes = changes;
    m_drawing.setChanges(marks);
    m_chosenChange = -1;
    m_hoveredChanges.clear();
    if (begins && !gesture())
        refit();
    update();
    emit viewChanged();
}

QList<int> DiagramView::changesAt(QPointF point) const {
    if (overlay().shapes.empty())
        return {};
    const Hit hit = hitAt(point);
    const bool isOnBackground =
        hit.kind == Hit::Kind::Nothing || (hit.kind == Hit::Kind::State && figure().states[hit.id].isOpen);
    if (const render::ChangeShape* ghost = isOnBackground ? overlay().ghostAt(point, 6 / zoom()) : nullptr)
        return ghost->changes;
    return overlay().changesOf(drawn(), figure(), hit.item());
}

void DiagramView::showChange(int change) {
    m_chosenChange = change;
    update();
    if (change < 0 || m_drawing.defers([=, this] { showChange(change); }))
        return;
    const diff::Place place = m_changes.value(change).placeAfter;
    if (overlay().areaOf(change).isNull() && m_top != rootState && place.machine == m_document.selection().machine) {
        enter(rootState);
        showChange(change);
        return;
    }
    approach(overlay().areaOf(change));
}

QStringList DiagramView::textsOf(const QList<int>& changes) const {
    constexpr int mostTold = 8;
    QStringList texts;
    for (const int change : changes.mid(0, mostTold))
        texts << m_changes.value(change).text;
    if (changes.size() > mostTold)
        texts << tr("… and %1 more").arg(changes.size() - mostTold);
    return texts;
}

} // namespace sandtable::ui
