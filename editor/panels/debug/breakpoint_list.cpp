#include "panels/debug/breakpoint_list.h"

#include "base/lists.h"
#include "widgets/sheet.h"
#include "widgets/typing.h"

namespace sandtable::ui {

using debug::Breakpoint;

QString BreakpointList::verbOf(Breakpoint::On on) {
    switch (on) {
    case Breakpoint::On::Enter: return tr("enters");
    case Breakpoint::On::Leave: return tr("leaves");
    case Breakpoint::On::Fire: return tr("fires");
    case Breakpoint::On::Condition: break;
    }
    return tr("comes to meet");
}

BreakpointList::BreakpointList(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback) {
    const Column enabled{.heading = tr("On"),
                         .get = [this](int row) { return literalText(at(row).isEnabled); },
                         .set =
                             [this](int row, const QString& text) {
                                 change(row, [&](Breakpoint& breakpoint) { breakpoint.isEnabled = text == "true"; });
                                 return QString();
                             },
                         .isFlag = true,
                         .width = 48};
    const Column kind{
        .heading = tr("Pauses when it"), .get = [this](int row) { return verbOf(at(row).on); }, .width = 120};
    Rows rows{.count = [this] { return countOf(m_playback.breakpoints()); },
              .whenEmpty = tr("Select a state or a transition and press F9, or add a condition here.")};
    rows.add = [this](int) {
        m_playback.setBreakpoints(m_playback.breakpoints() +
                                  QList{Breakpoint{Breakpoint::On::Condition, m_document.machine().id}});
    };
    rows.remove = [this](const QList<int>& removed) {
        QList<Breakpoint> rest = m_playback.breakpoints();
        for (const int row : removed)
            rest.removeAt(row);
        m_playback.setBreakpoints(rest);
    };
    m_sheet = new Sheet(tr("Breakpoints"), {enabled, agentColumn(), kind, whatColumn()}, rows);
    stack({m_sheet}, m_sheet);
    keepOutOfDrafts(*this);
    connect(&playback, &Playback::advanced, this, [this] { invalidate(m_playback.isPlaying()); });
}

void BreakpointList::refresh() {
    m_sheet->refresh();
}

void BreakpointList::change(int row, const std::function<void(Breakpoint&)>& edit) {
    QList<Breakpoint> all = m_playback.breakpoints();
    edit(all[row]);
    m_playback.setBreakpoints(all);
}

QStringList BreakpointList::agentNames() const {
    constexpr int mostListed = 1000;
    QStringList names{tr("anyone")};
    const sim::Debuggee* run = m_playback.debuggee();
    for (int agent = 0; run && agent < std::min(run->agentCount(), mostListed); ++agent)
        names << run->nameOf(agent);
    return names;
}

Column BreakpointList::agentColumn() {
    const auto set = [this](int row, const QString& name) {
        const int agent = static_cast<int>(agentNames().indexOf(name)) - 1;
        if (agent < engine::none)
            return tr("Nobody on the map is called “%1”.").arg(name);
        change(row, [=](Breakpoint& breakpoint) { breakpoint.agent = agent; });
        return QString();
    };
    return {.heading = tr("Agent"),
            .get = [this](int row) { return agentNames().value(at(row).agent + 1); },
            .set = set,
            .choices = [this] { return agentNames(); },
            .width = 140};
}

Column BreakpointList::whatColumn() {
    const auto machineOf = [this](int row) { return indexWithId(m_document.value().machines, at(row).machine); };
    Column column{.heading = tr("State, transition or condition")};
    column.get = [=, this](int row) {
        return at(row).on == Breakpoint::On::Condition
                   ? at(row).condition
                   : describe(m_document.value().machines.value(machineOf(row)), at(row).item());
    };
    column.set = [this](int row, const QString& condition) {
        if (at(row).on != Breakpoint::On::Condition)
            return tr("This one was set on the diagram. Add a row for a condition.");
        change(row, [&](Breakpoint& breakpoint) { breakpoint.condition = condition; });
        return QString();
    };
    column.expression = [=, this](int row) { return m_document.contextIn(machineOf(row), {{}, Field::Never}); };
    column.problem = [=, this](int row) {
        const sim::Debuggee* run = at(row).on == Breakpoint::On::Condition ? m_playback.debuggee() : nullptr;
        for (int agent = 0; run && agent < run->agentCount(); ++agent)
            if (debug::runsMachine(*run, agent, at(row).machine)) {
                const QStringList copies =
                    debug::Origins(*run, agent).copiesOfCondition(at(row).machine, at(row).condition);
                return debug::Probe(copies.value(0)).mistakeFor(*run, agent);
            }
        return QString();
    };
    return column;
}

} // namespace sandtable::ui
