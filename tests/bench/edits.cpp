// What an edit costs the window's thread, in a large machine and in a small one.

#include "bench/window.h"

#include "document/consent.h"
#include "document/removing.h"

#include <QTabWidget>

namespace sandtable::bench {
namespace {

using Edit = std::function<void(ui::OpenDocument&, int number)>;

struct Editing {
    QString name;
    Edit edit;
    QList<Item> selected;
    QString page = "Diagram";
};

void setCondition(ui::OpenDocument& document, int number) {
    document.editMachine(
        "Edit", [&](Machine& machine) { machine.transitions.edit(7).when = QString("level0 < %1").arg(number + 1); });
}

void moveState(ui::OpenDocument& document, int /*number*/) {
    document.editMachine("Move", [](Machine& machine) {
        *machine.diagram.placements.edit(machine.states.end() - 1).position += QPointF(1, 0);
    });
}

void addOneState(ui::OpenDocument& document, int number) {
    document.editMachine("Add", [&](Machine& machine) {
        const StateId added = addState(machine, rootState, QString("New %1").arg(number));
        machine.diagram.placements.edit(added).position = QPointF(-200, 80 * number);
    });
}

void renameState(ui::OpenDocument& document, int number) {
    ui::renameItem(document, {Part::State, 5}, QString("Renamed %1").arg(number));
}

void deleteTransition(ui::OpenDocument& document, int number) {
    ui::removeItems(document, {{Part::Transition, document.machine().states[20 + number].transitions.last()}});
}

void showPage(ui::MainWindow& window, const QString& title) {
    auto* pages = window.centralWidget()->findChild<QTabWidget*>(QString(), Qt::FindDirectChildrenOnly);
    for (int page = 0; page < pages->count(); ++page)
        if (pages->tabText(page) == title)
            pages->setCurrentIndex(page);
    require(pages->tabText(pages->currentIndex()) == title, "there is such a page");
}

/// The thread's processor time until all that follows from it has been drawn: the median of some.
double costOf(const Editing& editing, int states, bool undoes) {
    constexpr int rounds = 7;
    // There must be room below the limit for those that are added.
    const auto window = windowOn({{gridChart(states - rounds)}});
    ui::OpenDocument& document = window->document();
    showPage(*window, editing.page);
    document.selectItems(editing.selected);
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        if (undoes)
            editing.edit(document, round);
        waitForRest(*window);
        const int steps = document.history().index();
        const double before = threadTime();
        undoes ? document.history().undo() : editing.edit(document, round);
        waitForRest(*window);
        times.push_back(threadTime() - before);
        require(document.history().index() == steps + (undoes ? -1 : 1), "the edit is made");
    }
    std::ranges::sort(times);
    return times[rounds / 2];
}

void compare(const QString& what, const Editing& editing, bool undoes) {
    const auto name = [&](int states) { return QString("%1: %2, %3 states").arg(what, editing.name).arg(states); };
    for (const int states : {20'000, 200})
        figure(name(states), [=] { return costOf(editing, states, undoes); });
    bench::target(name(20'000), name(200), 2);
}

} // namespace

void addEdits() {
    const QList<Item> transition{{Part::Transition, 7}};
    const QList<Editing> editings{{"a condition", setCondition, transition},
                                  {"a condition in the table", setCondition, transition, "Table"},
                                  {"moving a state", moveState, {{Part::State, 5}}},
                                  {"adding a state", addOneState},
                                  {"renaming a state", renameState, {{Part::State, 5}}},
                                  {"deleting a transition", deleteTransition}};
    for (const Editing& editing : editings) {
        compare("edit", editing, false);
        compare("undo", editing, true);
    }
}

} // namespace sandtable::bench
