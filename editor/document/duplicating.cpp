#include "document/duplicating.h"

#include "base/failure.h"
#include "base/geometry.h"
#include "base/lists.h"
#include "document/slow_edits.h"
#include "edits/paste.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"
#include "model/ground.h"
#include "render/figure.h"

#include <QClipboard>
#include <QGuiApplication>

namespace sandtable::ui {
namespace {

/// The nearest whole number of `step`s to a side that is free. To the right is tried first, and taken if none is.
QPointF firstFreeShift(QPointF step, const std::function<bool(QPointF)>& isFree) {
    constexpr int farthest = 12;
    constexpr std::array<QPoint, 8> sides{{{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {-1, 1}, {1, -1}, {-1, -1}}};
    for (int steps = 1; steps <= farthest; ++steps)
        for (const QPoint side : sides)
            if (const QPointF shift = QPointF(side.x() * step.x(), side.y() * step.y()) * steps; isFree(shift))
                return shift;
    return {step.x(), 0};
}

QPointF shiftBesideStates(const Machine& machine, const render::Figure& figure, const QList<StateId>& states) {
    constexpr double gap = 40;
    QRectF covered;
    for (const StateId state : states)
        covered |= figure.states[state].extent;
    QList<QRectF> taken;
    for (const StateId state : figure.order)
        if (!isInside(machine, states.first(), state))
            taken << figure.states[state].extent;
    for (const render::ArrowShape& arrow : figure.arrows)
        taken << arrow.label;
    return firstFreeShift(QPointF(covered.width() + gap, covered.height() + gap).toPoint(), [&](QPointF shift) {
        return std::ranges::none_of(taken,
                                    [&](const QRectF& box) { return box.intersects(covered.translated(shift)); });
    });
}

/// Gives the copies, which follow the last of their originals in each parent's list.
QList<StateId> addCopies(Document& document, int index, const QList<StateId>& originals) {
    const Machine before = document.machines[index];
    QHash<StateId, StateId> lastIn;
    for (const StateId state : originals)
        lastIn[before.states[state].parent] = state;
    const Document copied{
        .machines = {edits::extract(before, originals)}, .functions = document.functions, .curves = document.curves};
    const QList<StateId> copies =
        edits::paste(document, index, copied, lastIn.size() == 1 ? lastIn.begin().key() : rootState);
    Machine& machine = document.machines[index];
    for (int at = 0; at < copies.size(); ++at) {
        const StateId parent = before.states[originals[at]].parent;
        const StateId last = std::exchange(lastIn[parent], copies[at]);
        edits::moveState(machine, copies[at], parent, machine.states[parent].children.indexOf(last) + 1);
    }
    return copies;
}

QPointF shiftBesidePieces(const Scenario& scenario, const QList<Piece>& pieces) {
    if (!scenario.hasMap())
        return {};
    const Map& map = scenario.map;
    QSet<QPoint> taken;
    for (const Piece& piece : scenario.pieces)
        taken << cellAt(map, piece.at);
    return firstFreeShift({map.scale, map.scale}, [&](QPointF shift) {
        return std::ranges::all_of(pieces, [&](const Piece& piece) {
            const Terrain* ground = terrainAt(map, piece.at + shift);
            return ground && !ground->blocked && !taken.contains(cellAt(map, piece.at + shift));
        });
    });
}

void addPieces(OpenDocument& document, const QString& title, QList<Piece> pieces, QPointF shift) {
    for (Piece& piece : pieces) {
        piece.at = tidied(piece.at + shift);
        for (QPointF& point : piece.points)
            point = tidied(point + shift);
    }
    document.edit(title, [&](Document& value, Selection& selected) {
        selected = {selected.machine,
                    selected.scenario,
                    Selection::Subject::Scenario,
                    {},
                    edits::paste(value, selected.scenario, pieces)};
    });
}

} // namespace

void duplicateStates(OpenDocument& document) {
    const QList<StateId> originals = edits::outermost(document.machine(), document.selection().idsOf(Part::State));
    if (originals.isEmpty()) {
        emit document.messageWanted(OpenDocument::tr("Select the states to duplicate."));
        return;
    }
    const auto prepare = [originals, &document, index = document.selection().machine](Document value) {
        const render::Figure figure = render::makeFigure(value.machines.at(index));
        const QPointF shift = shiftBesideStates(value.machines.at(index), figure, originals);
        render::pinPositions(value.machines[index], figure);
        QList<Item> copies;
        for (const StateId copy : addCopies(value, index, originals)) {
            if (auto& position = value.machines[index].diagram.placements.edit(copy).position)
                *position += shift;
            copies << Item{Part::State, copy};
        }
        return [=, &document] {
            document.edit(OpenDocument::tr("Duplicate"), [&](Document& edited, Selection& selected) {
                edited = value;
                selected = {index, selected.scenario, Selection::Subject::Machine, copies};
            });
        };
    };
    if (isLarge(document.value()))
        document.slowEdits().make(SlowEdits::Fits::ThisVersion, prepare);
    else
        prepare(document.value())();
}

void duplicatePieces(OpenDocument& document) {
    const QSet<int> ids(document.selection().pieces.begin(), document.selection().pieces.end());
    QList<Piece> pieces = document.scenario().pieces;
    pieces.removeIf([&](const Piece& piece) { return !ids.contains(piece.id); });
    // There is one player, and one army in each of the game's slots.
    for (Piece& piece : pieces) {
        piece.player = false;
        piece.armyId = Piece().armyId;
    }
    if (pieces.isEmpty())
        emit document.messageWanted(OpenDocument::tr("Select the pieces to duplicate."));
    else
        addPieces(document, OpenDocument::tr("Duplicate"), pieces, shiftBesidePieces(document.scenario(), pieces));
}

void pastePieces(OpenDocument& document, std::optional<QPointF> at) {
    if (!document.scenario().hasMap()) {
        emit document.messageWanted(OpenDocument::tr("This scenario has no map. The Map menu can add one."));
        return;
    }
    QList<Piece> pieces;
    attempt([&] { pieces = readDocument(QGuiApplication::clipboard()->text().toUtf8()).scenarios.value(0).pieces; });
    if (pieces.isEmpty()) {
        emit document.messageWanted(OpenDocument::tr("The clipboard holds no pieces of a map."));
        return;
    }
    const QPointF first = pieces.first().at;
    const QPointF to = at ? *at : first + shiftBesidePieces(document.scenario(), pieces);
    addPieces(document, OpenDocument::tr("Paste"), pieces, snappedTo(document.scenario().map, to) - first);
}

} // namespace sandtable::ui
