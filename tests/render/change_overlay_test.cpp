#include "edits/structure.h"
#include "render/versions/change_overlay.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;
using namespace sandtable::render;

/// Where the marks and ghosts of a comparison stand.
class ChangeOverlayTest : public QObject {
    Q_OBJECT

    /// What is wrong with the overlay of one of the two versions, if anything.
    static QString faultIn(const diff::Difference& difference, Drawn drawn) {
        const Machine& machine = (drawn == Drawn::After ? difference.after() : difference.before()).machines.first();
        const Figure plain = makeFigure(machine);
        const ChangeOverlay overlay = overlayOf(*diagramChangesOf(difference, drawn)[machine.id], machine, plain);
        const Figure figure = withRoomFor(overlay, plain);
        for (int change = 0; change < difference.changes().size(); ++change)
            if (difference.changes()[change].kind == diff::ChangeKind::Removed && overlay.areaOf(change).isNull())
                return "Not shown: " + difference.changes()[change].text;
        for (const ChangeShape& shape : overlay.shapes) {
            if (shape.changes.isEmpty())
                return "A mark tells of no change";
            if (!shape.isGhost())
                continue;
            if (!figure.bounds.contains(shape.bounds()) || figure.noteRect.intersects(shape.outline.box))
                return "No room was made for " + shape.title;
            for (const StateId state : figure.order)
                if (!figure.states[state].isOpen && figure.states[state].box.intersects(shape.outline.box))
                    return shape.title + " covers " + displayName(machine, state);
        }
        return {};
    }

private slots:
    void whateverIsRemovedIsShownAndCoversNoState_data() {
        QTest::addColumn<QString>("example");
        for (const char* name : {"monster", "guard", "boss", "hero", "village"})
            QTest::newRow(name) << name;
    }

    void whateverIsRemovedIsShownAndCoversNoState() {
        QFETCH(const QString, example);
        Document before = test::example(example);
        before = {before.machines.first(1)};
        QList<Item> parts;
        for (const StateId state : statesInside(before.machines[0]))
            parts << Item{Part::State, state};
        for (const TransitionId id : allTransitions(before.machines[0]))
            if (!before.machines[0].transitions[id].isReaction())
                parts << Item{Part::Transition, id};
        for (const Item part : std::as_const(parts)) {
            Document after = before;
            edits::remove(after.machines[0], {part});
            const diff::Difference difference(before, after);
            QVERIFY(!difference.changes().isEmpty());
            for (const Drawn drawn : {Drawn::Before, Drawn::After}) {
                const QString fault = faultIn(difference, drawn);
                QVERIFY2(fault.isEmpty(), qPrintable(describe(before.machines[0], part) + ": " + fault));
            }
        }
    }
};

SANDTABLE_TEST(ChangeOverlayTest)
#include "change_overlay_test.moc"
