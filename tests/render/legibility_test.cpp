#include "edits/structure.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "render/auto_layout.h"
#include "render/figure_faults.h"
#include "render/layout/comments.h"
#include "render/pictures.h"
#include "support/files.h"
#include "support/test.h"

#include <QRandomGenerator>
#include <QRegularExpression>

using namespace sandtable;

class LegibilityTest : public QObject {
    Q_OBJECT

    std::unique_ptr<layout::Graphviz> m_graphviz;

    Machine laidOut(Machine machine, const render::LayoutAim& aim = {}) {
        machine.diagram = render::layOut(machine, *m_graphviz, aim);
        return machine;
    }

    static Machine released(const QString& name) {
        return openFile(test::sourcePath("tests/data/released/566fde1/" + name + ".sandtable"))
            .document.machines.first();
    }

    static QStringList largerOnes() {
        return {"army", "boss", "guard", "hero", "offensive-army", "tactics", "squad", "villager"};
    }

    static void addFaults(QStringList& faults, const QString& title, const Machine& machine) {
        for (const QString& fault : test::faultsOf(machine, render::makeFigure(machine)))
            faults << title + ": " + fault;
    }

    static QByteArray report(const QStringList& faults) {
        return (QString::number(faults.size()) + '\n' + faults.mid(0, 30).join('\n')).toUtf8();
    }

    /// Of the pairs of siblings, the share in which one has come to lie more than 45° from where it did.
    static double shareTurned(const Machine& before, const Machine& after) {
        const std::array figures{render::makeFigure(before), render::makeFigure(after)};
        double pairs = 0;
        double turned = 0;
        for (const StateId a : statesInside(before)) {
            for (const StateId b : before.states[before.states[a].parent].children) {
                if (a >= b || figures[0].states[a].isStacked)
                    continue;
                const auto line = [&](int version) {
                    return QLineF(figures[version].states[a].box.center(), figures[version].states[b].box.center());
                };
                pairs += 1;
                turned += std::min(line(0).angleTo(line(1)), line(1).angleTo(line(0))) > 45 ? 1 : 0;
            }
        }
        return turned / std::max(1.0, pairs);
    }

private slots:
    void init() { m_graphviz = std::make_unique<layout::Graphviz>(layout::Options{.timeLimitMs = 800'000}); }
    void cleanup() { m_graphviz.reset(); }

    void theLargerReleasedDiagramsCanBeReadInAPane() {
        QList<double> pixels;
        QStringList faults;
        int crossings = 0;
        for (const QString& name : largerOnes()) {
            const Machine machine = laidOut(released(name));
            const QString svg = render::diagramPicture(machine, render::PictureFormat::Svg).bytes;
            const QRegularExpressionMatch size =
                QRegularExpression(R"re(viewBox="0 0 ([\d.]+) ([\d.]+)")re").match(svg);
            pixels << 12 * std::min(1000 / size.captured(1).toDouble(), 700 / size.captured(2).toDouble());
            QVERIFY2(!svg.contains(u'…'), qPrintable(name));
            addFaults(faults, name, machine);
            QCOMPARE(test::linesThroughLabelsIn(render::makeFigure(machine)), 0);
            crossings += test::crossingsIn(render::makeFigure(machine));
        }
        std::ranges::sort(pixels);
        qInfo() << "Text in pixels:" << pixels << "Crossings:" << crossings;
        QVERIFY(pixels.first() >= 8 && (pixels[3] + pixels[4]) / 2 >= 10);
        QVERIFY2(faults.isEmpty(), report(faults));
        QVERIFY(crossings <= 2);
    }

    void theExamplesAreClean() {
        QStringList faults;
        int crossings = 0;
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList(QDir::Files)) {
            for (const Machine& saved : test::example(file.completeBaseName()).machines) {
                const Machine machine = render::needsLayout(saved) ? laidOut(saved) : saved;
                addFaults(faults, file.fileName(), machine);
                QVERIFY2(test::linesThroughLabelsIn(render::makeFigure(machine)) == 0, qPrintable(file.fileName()));
                crossings += test::crossingsIn(render::makeFigure(machine));
            }
        }
        QVERIFY2(faults.isEmpty(), report(faults));
        QVERIFY2(crossings <= 2, QByteArray::number(crossings));
    }

    void arrowsThatWentWrongAreClean() {
        QStringList faults;
        for (const QString name :
             {"self-loops.mmd", "merged-arrows.dot", "arrow-from-nowhere.sandtable", "arrow-to-a-region.sandtable"}) {
            const Machine machine = openFile(test::sourcePath("tests/data/faults/" + name)).document.machines.first();
            addFaults(faults, name, machine);
            addFaults(faults, name + ", laid out", laidOut(machine));
        }
        QVERIFY2(faults.isEmpty(), report(faults));
    }

    void randomChartsAreCleanOnceLaidOut() {
        QStringList faults;
        int unsearched = 0;
        int searched = 0;
        for (int seed = 0; seed < 500; ++seed) {
            const Machine plain = laidOut(test::randomChart(seed), {.tries = 0});
            addFaults(faults, QString("seed %1").arg(seed), plain);
            if (seed >= 20)
                continue;
            const Machine best = laidOut(test::randomChart(seed));
            addFaults(faults, QString("seed %1, searched").arg(seed), best);
            unsearched += test::crossingsIn(render::makeFigure(plain));
            searched += test::crossingsIn(render::makeFigure(best));
        }
        QVERIFY2(faults.isEmpty(), report(faults));
        qInfo() << "Crossings:" << unsearched << "in the first layouts," << searched << "after the search";
        QVERIFY(searched < unsearched * 3 / 4);
    }

    /// The states are dropped anywhere, also on each other, and then some grow.
    void randomChartsAreCleanWhenDrawnByHand() {
        QStringList faults;
        for (int seed = 0; seed < 300; ++seed) {
            QRandomGenerator random(seed);
            Machine machine = test::randomChart(seed);
            if (seed % 2 == 0)
                machine = laidOut(machine, {.tries = 0});
            for (const StateId state : statesInside(machine)) {
                if (seed % 2 != 0)
                    machine.diagram.placements.edit(state).position =
                        QPointF(random.bounded(70), random.bounded(50)) * 10;
                if (random.bounded(4) == 0)
                    machine.states.edit(state).act =
                        QStringList(1 + random.bounded(5), "moveTo(nearest(visible(enemies)))");
            }
            addFaults(faults, QString("seed %1").arg(seed), machine);
        }
        QVERIFY2(faults.isEmpty(), report(faults));
    }

    void aPriorityListGoesInColumnsThatKeepItsOrder() {
        const Machine hero = laidOut(released("hero"));
        const render::Figure figure = render::makeFigure(hero);
        const QList<StateId> rules = hero.states[findState(hero, "Decide")].children;
        QVERIFY(figure.states[rules.last()].box.left() > figure.states[rules.first()].box.right());
        QVERIFY(std::ranges::is_sorted(rules, {}, [&](StateId rule) {
            return std::pair(figure.states[rule].box.left(), figure.states[rule].box.top());
        }));
    }

    void theLayoutTakesThePanesShape() {
        const auto shapeIn = [&](QSizeF pane) {
            const QRectF bounds = render::makeFigure(laidOut(released("offensive-army"), {pane})).bounds;
            return bounds.width() / bounds.height();
        };
        QVERIFY(shapeIn({1300, 540}) > 1.7);
        QVERIFY(shapeIn({640, 1100}) < 0.9);
    }

    void aLongChainIsWrapped() {
        Machine machine;
        for (int state = 1; state <= 400; ++state) {
            addState(machine, rootState, QString("S%1").arg(state));
            if (state > 1)
                addTransition(machine, {.source = state - 1, .target = state, .after = "1"});
        }
        const render::Figure figure = render::makeFigure(laidOut(machine));
        QVERIFY(figure.bounds.width() < 2.5 * figure.bounds.height() && figure.bounds.height() < figure.bounds.width());
        QCOMPARE(test::crossingsIn(figure), 0);
    }

    void aSmallEditKeepsThePicture() {
        for (const QString& name : largerOnes()) {
            const Machine before = laidOut(released(name));
            QVERIFY2(laidOut(before).diagram == before.diagram, qPrintable(name));
            const QList<StateId> top = before.states[rootState].children;
            Machine withState = before;
            addTransition(
                withState,
                {.source = top.first(), .target = addState(withState, rootState, "Stunned"), .when = "health < 5"});
            Machine withArrow = before;
            addTransition(withArrow, {.source = top.last(), .target = top.first(), .on = "reset"});
            Machine withText = before;
            withText.states.edit(top.last()).enter << "message(\"A good deal more to say\")" << "stop()";
            for (const Machine& edited : {withState, withArrow, withText}) {
                const double turned = shareTurned(before, laidOut(edited));
                QVERIFY2(turned <= 0.2, qPrintable(name + ' ' + QString::number(turned)));
            }
        }
    }

    void framesAndCommentsFollowALayout() {
        Machine machine = laidOut(released("army"));
        const render::Figure before = render::makeFigure(machine);
        const StateId attack = findState(machine, "Attack");
        const QRectF around = before.states[attack].box.adjusted(-10, -40, 10, 10);
        machine.diagram.comments = {{"War", around.topLeft(), QPointF(around.width(), around.height())},
                                    {"Remember the gate", before.bounds.bottomRight()}};
        for (const Direction direction : {Direction::TopToBottom, Direction::LeftToRight}) {
            machine = laidOut(machine, {.direction = direction});
            const render::Figure figure = render::makeFigure(machine);
            QCOMPARE(render::statesFramedBy(machine, figure, 0), QList{attack});
            QCOMPARE(test::faultsOf(machine, figure), QStringList());
            for (const StateId state : figure.order)
                QVERIFY(!figure.states[state].box.intersects(figure.comments[1].box));
        }
        QCOMPARE(readDocument(writeDocument({{machine}})).machines[0].diagram.comments, machine.diagram.comments);
    }

    void aFigureThatIsRemadeShowsTheEditsAndKeepsTheRest() {
        for (int seed = 0; seed < 150; ++seed) {
            QRandomGenerator random(seed);
            const Machine before = laidOut(test::randomChart(seed), {.tries = 0});
            Machine after = before;
            const StateId state = 1 + random.bounded(before.states.end() - 1);
            switch (seed % 5) {
            case 0: after.states.edit(state).name = "A much longer name than it had"; break;
            case 1: edits::remove(after, {{Part::State, state}}); break;
            case 2: after.transitions.edit(0).when = "edited"; break;
            case 3: after.diagram.placements.edit(state).folded ^= true; break;
            default: addTransition(after, {.source = state, .target = addState(after, rootState, "New"), .on = "go"});
            }
            const render::Figure remade = render::remakeFigure(after, before, render::makeFigure(before));
            const render::Figure fresh = render::makeFigure(after);
            QCOMPARE(remade.order, fresh.order);
            for (const StateId shown : fresh.order)
                QCOMPARE(remade.states[shown].box, fresh.states[shown].box);
            QCOMPARE(remade.arrows.size(), fresh.arrows.size());
            for (const render::ArrowShape& arrow : fresh.arrows)
                QCOMPARE(remade.arrowOf(arrow.id)->label.size(), arrow.label.size());
            QVERIFY2(test::faultsOf(after, remade).isEmpty(),
                     QByteArray::number(seed) + ' ' + report(test::faultsOf(after, remade)));
        }
    }

    void aStateKeepsItsColourAcrossGroupingAndReopening() {
        Machine machine = laidOut(released("army"));
        const auto colours = [](const Machine& of) {
            QMap<QString, QRgb> byName;
            for (const StateId state : statesInside(of))
                byName[of.states[state].name] = render::stateColor(of, state).rgb();
            return byName;
        };
        const QMap<QString, QRgb> first = colours(machine);
        edits::group(machine, {findState(machine, "Defend"), findState(machine, "Fallback")}, "Home");
        edits::remove(machine, {{Part::State, findState(machine, "Attack")}});
        const QByteArray saved = writeDocument({{machine}});
        const Machine reopened = readDocument(saved).machines[0];
        QCOMPARE(colours(reopened), colours(machine));
        QCOMPARE(colours(reopened)["Refresh"], first["Refresh"]);
        QCOMPARE(writeDocument({{reopened}}), saved);
    }
};

SANDTABLE_TEST(LegibilityTest)
#include "legibility_test.moc"
