// Large diagrams: layout, frames in the real window, and edits.

#include "bench/bench.h"

#include "diagram/diagram_view.h"
#include "formats/dot/dot.h"
#include "formats/sandtable/document_file.h"
#include "render/auto_layout.h"
#include "widgets/look.h"
#include "window/main_window.h"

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

std::shared_ptr<ui::MainWindow> windowOn(int states) {
    static QHash<int, Machine> made;
    if (made.isEmpty())
        ui::applyTheme(false);
    if (!made.contains(states))
        made[states] = laidOut(chart(states, 10, 0.02));
    const auto window = std::make_shared<ui::MainWindow>();
    window->resize(1920, 1080);
    window->show();
    window->document().reset({{made[states]}});
    require(QTest::qWaitFor([&] { return !window->isBusy(); }, 100'000), "the window comes to rest");
    return window;
}

/// With a button held, the pointer goes to and fro, and each move is drawn.
Work moving(Qt::MouseButton button, bool isZoomedIn) {
    const auto window = windowOn(1000);
    auto* view = window->findChild<ui::DiagramView*>();
    const QPointF grip = view->figure().states[500].titleRect().center();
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

/// In the real window, which draws the result.
Work editing(int states, bool undoes) {
    const auto window = windowOn(states);
    const auto edit = [window](int number) {
        window->document().editMachine(
            "Edit", [&](Machine& machine) { machine.transitions.edit(7).when = QString("level0 < %1").arg(number); });
    };
    edit(0);
    return [=, step = 0]() mutable {
        QUndoStack& history = window->document().history();
        if (!undoes)
            edit(++step);
        else if (history.canUndo())
            history.undo();
        else
            history.redo();
        QCoreApplication::processEvents();
    };
}

Work filing(int states, bool loads) {
    const Document document{{laidOut(chart(states, 10, 0.02))}};
    const QByteArray bytes = writeDocument(document);
    require(writeDocument(readDocument(bytes)) == bytes, "it loads as it was saved");
    return loads ? Work([=] { readDocument(bytes); }) : Work([=] { writeDocument(document); });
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
    for (const Qt::MouseButton button : {Qt::MiddleButton, Qt::LeftButton})
        for (const bool isZoomedIn : {false, true}) {
            const QString name =
                QString("frame: %1 among 1,000, %2")
                    .arg(button == Qt::LeftButton ? "dragging" : "panning", isZoomedIn ? "at 100%" : "all in view");
            time(name, [=] { return moving(button, isZoomedIn); });
            bench::target(name, {}, 0.016);
        }
    for (const QString what : {"edit", "undo", "load", "save"}) {
        const bool isFile = what == "load" || what == "save";
        for (const int states : {2000, 200})
            time(QString("%1: %2 states").arg(what).arg(states),
                 [=] { return isFile ? filing(states, what == "load") : editing(states, what == "undo"); });
        bench::target(what + ": 2000 states", what + ": 200 states", isFile ? 12 : 3);
    }
}

} // namespace sandtable::bench
