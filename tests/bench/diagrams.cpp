// Large diagrams: layout, frames in the real window, loading and saving.

#include "bench/program.h"
#include "bench/window.h"
#include "support/shapes.h"

#include "diagram/diagram_view.h"
#include "formats/dot/dot.h"
#include "formats/sandtable/document_file.h"
#include "render/auto_layout.h"

#include <QTest>

namespace sandtable::bench {
namespace {

Machine laidOut(Machine machine) {
    layout::Graphviz graphviz;
    machine.diagram = render::layOut(machine, graphviz);
    return machine;
}

Work layingOut(const Machine& machine) {
    return [=] { require(!render::needsLayout(laidOut(machine)), "it is laid out"); };
}

Work dotWithClusters(const Machine& machine) {
    return [text = writeDot(machine).bytes] {
        QProcess dot;
        dot.start("dot", {"-Gnewrank=true", "-Tplain"});
        dot.write(text);
        dot.closeWriteChannel();
        require(dot.waitForFinished(-1) && dot.readAllStandardOutput().count("\nnode ") >= 300,
                "dot places every state");
    };
}

/// With a button held, the pointer goes to and fro, and each move is drawn.
Work moving(int states, Qt::MouseButton button, bool isZoomedIn) {
    static const Machine thousand = laidOut(chart(1000, 10, 0.02));
    const auto window = windowOn({{states == 1000 ? thousand : gridChart(states)}});
    auto* view = window->findChild<ui::DiagramView*>();
    const QPointF grip = view->figure().states[states / 2].titleRect().center();
    if (isZoomedIn)
        view->zoomBy(1 / view->zoom(), view->view().map(grip));
    view->reveal({grip, QSizeF(1, 1)});
    const QPoint from = view->mapTo(window.get(), view->view().map(grip).toPoint());
    QTest::mousePress(window->windowHandle(), button, {}, from);
    require(button != Qt::LeftButton || !window->document().selection().idsOf(Part::State).isEmpty(),
            "a state is dragged");
    // QTest keeps the buttons that are down, for all windows.
    const std::shared_ptr<void> release(nullptr,
                                        [=](void*) { QTest::mouseRelease(window->windowHandle(), button, {}, from); });
    return [window, from, release, step = 0]() mutable {
        QTest::mouseMove(window->windowHandle(), from + QPoint(10, 10) + QPoint(3, 2) * std::abs(++step % 40 - 20));
        QCoreApplication::processEvents();
    };
}

Work filing(int states, bool loads) {
    const Document document{{laidOut(chart(states, 10, 0.02))}};
    const QByteArray bytes = writeDocument(document);
    require(writeDocument(readDocument(bytes)) == bytes, "it loads as it was saved");
    return loads ? Work([=] { readDocument(bytes); }) : Work([=] { writeDocument(document); });
}

void addMemory(const QString& shape, Document (*make)()) {
    const QString name = QString("memory: opening %1, megabytes").arg(shape);
    figure(name, [=] { return megabytesToOpen(fileOf(make())); });
    bench::target(name, {}, 1000);
}

} // namespace

void addDiagrams() {
    time("layout: 300 nested", [] { return layingOut(chart(300, 8, 0.02)); });
    time("layout: dot with clusters", [] { return dotWithClusters(chart(300, 8, 0.02)); });
    bench::target("layout: 300 nested", "layout: dot with clusters", 0.5);
    for (const auto& [shape, fanOut, farShare] : {std::tuple{"nested", 8, 0.02},
                                                  {"nested, far arrows", 8, 1.0},
                                                  {"flat", 1000, 0.0},
                                                  {"flat, some far arrows", 1000, 0.02},
                                                  {"flat, far arrows", 1000, 1.0}}) {
        time(QString("layout: 1,000 ") + shape,
             [machine = chart(1000, fanOut, farShare)] { return layingOut(machine); });
        bench::target(QString("layout: 1,000 ") + shape, {}, 5);
    }
    time("layout: flat 20000", [] { return layingOut(test::shapes::flat(20'000).machines[0]); });
    time("layout: 20,000 flat, far arrows", [] { return layingOut(chart(20'000, 20'000, 1.0)); });
    for (const char* name : {"layout: flat 20000", "layout: 20,000 flat, far arrows"})
        bench::target(name, {}, 10);
    for (const auto& [what, button, states] : {std::tuple{"panning among 1,000", Qt::MiddleButton, 1000},
                                               {"dragging among 1,000", Qt::LeftButton, 1000},
                                               {"panning among 20,000", Qt::MiddleButton, 20'000}})
        for (const bool isZoomedIn : {false, true}) {
            const QString name = QString("frame: %1, %2").arg(what, isZoomedIn ? "at 100%" : "all in view");
            time(name, [=, states = states, button = button] { return moving(states, button, isZoomedIn); });
            bench::target(name, {}, 0.016);
        }
    addMemory("dense 1000", [] { return test::shapes::dense(1000); });
    addMemory("flat 20000", [] { return test::shapes::flat(20'000); });
    for (const QString what : {"load", "save"}) {
        for (const int states : {2000, 200})
            time(QString("%1: %2 states").arg(what).arg(states), [=] { return filing(states, what == "load"); });
        bench::target(what + ": 2000 states", what + ": 200 states", 12);
    }
}

} // namespace sandtable::bench
