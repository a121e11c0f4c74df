#include "document/consent.h"

#include "base/lists.h"
#include "document/slow_edits.h"
#include "edits/library_parts.h"
#include "edits/owners.h"
#include "edits/rename.h"
#include "edits/size_limits.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>

namespace sandtable::ui {
namespace {

QString bulletsOf(edits::Consequences consequences) {
    constexpr int mostShown = 10;
    constexpr int longestLine = 300;
    consequences.removeIf([](const edits::Consequence& one) { return one.isAskedFor; });
    QStringList lines;
    for (const edits::Consequence& one : consequences.mid(0, mostShown))
        lines << (one.text.size() > longestLine ? one.text.left(longestLine) + "…" : one.text).toHtmlEscaped();
    if (consequences.size() > mostShown)
        lines << OpenDocument::tr("And %1 more.").arg(consequences.size() - mostShown);
    const QString row = "<tr><td>•</td><td>%1</td></tr>";
    QString rows;
    for (const QString& line : std::as_const(lines))
        rows += row.arg(line);
    return "<table cellspacing='5'>" + rows + "</table>";
}

bool isWanted(const QString& title, const edits::Consequences& consequences) {
    QMessageBox box(QMessageBox::NoIcon, QCoreApplication::applicationName(), {}, QMessageBox::Cancel,
                    QApplication::activeWindow());
    box.setObjectName("consequences");
    box.setTextFormat(Qt::RichText);
    box.setText("<b>" + OpenDocument::tr("%1 anyway?").arg(title).toHtmlEscaped() + "</b>" + bulletsOf(consequences));
    const QPushButton* goAhead = box.addButton(title, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == goAhead;
}

QString renameNow(OpenDocument& document, const edits::Symbol& symbol, const QString& name) {
    QString refusal;
    document.edit(OpenDocument::tr("Rename"),
                  [&](Document& value, Selection&) { refusal = edits::rename(value, symbol, name); });
    return refusal;
}

/// Whether the last edit added this state alone, with nothing in it. Then nothing can rely on its name.
bool isFreshState(const OpenDocument& document, const edits::Symbol& symbol) {
    const Machine before = document.slowEdits().previous().machines.value(symbol.owner);
    if (symbol.sort != edits::Sort::State || symbol.owner != document.selection().machine)
        return false;
    const Machine& machine = document.machine();
    const State& state = machine.states[symbol.index];
    return before.id == machine.id && before.states.end() == symbol.index && machine.states.end() == symbol.index + 1 &&
           state == State{.name = state.name, .kind = state.kind, .parent = state.parent};
}

/// It is done at once, since a new state is named in the middle of drawing.
QString nameFreshState(OpenDocument& document, StateId id, const QString& name) {
    // A machine of the state and its namesake is enough to find out whether the name is allowed.
    Document trial{.machines = {Machine()}};
    const StateId copy = addState(trial.machines[0], rootState, document.machine().states[id].name);
    if (const StateId namesake = findState(document.machine(), name); namesake != noId && namesake != id)
        addState(trial.machines[0], rootState, name);
    QString refusal = edits::rename(trial, {edits::Sort::State, 0, copy}, name);
    if (refusal.isEmpty())
        document.editMachine(OpenDocument::tr("Rename"), [&](Machine& machine) {
            machine.states.edit(id).name = name;
            edits::adoptTargets(machine);
        });
    return refusal;
}

} // namespace

edits::Consequences consequencesToAskAbout(const Document& before, const Document& after, const Explanation& explain) {
    // An edit that will be refused is refused without a question.
    const bool isPossible = edits::whyTooLarge(before, after).isEmpty() && edits::whyReadOnly(before, after).isEmpty();
    return after != before && isPossible ? explain(after) : edits::Consequences();
}

bool editIfWanted(OpenDocument& document, const QString& title, const Change& change,
                  const edits::Consequences& consequences) {
    const Document before = document.value();
    const Selection selectedBefore = document.selection();
    if (edits::surprises(consequences) && (document.isDrafting() || !isWanted(title, consequences)))
        return false;
    // While the question was open, a layout may have come in, or the file been loaded again.
    if (!behavesAlike(before, document.value()) || document.selection() != selectedBefore)
        return false;
    const Document present = document.value();
    document.edit(title, change);
    return document.value() != present;
}

bool editWithConsent(OpenDocument& document, const QString& title, const Change& change, const Explanation& explain) {
    Document after = document.value();
    Selection selected = document.selection();
    change(after, selected);
    return after != document.value() &&
           editIfWanted(document, title, change, consequencesToAskAbout(document.value(), after, explain));
}

bool editWithSlowConsent(OpenDocument& document, const QString& title, const Change& change, const Explanation& explain,
                         const std::function<void()>& then) {
    if (!isLarge(document.value())) {
        const bool isMade = editWithConsent(document, title, change, explain);
        if (isMade)
            then();
        return isMade;
    }
    Document after = document.value();
    Selection selected = document.selection();
    change(after, selected);
    document.slowEdits().make(SlowEdits::Fits::ThisVersion, [=, &document](const Document& before) {
        return [=, &document, consequences = consequencesToAskAbout(before, after, explain)] {
            if (editIfWanted(document, title, changeBetween(before, after, selected), consequences))
                then();
        };
    });
    return false;
}

Change changeBetween(const Document& before, const Document& after, const Selection& selected,
                     const Change& otherwise) {
    return [=](Document& value, Selection& selection) {
        if (value == before) {
            value = after;
            selection = selected;
        } else if (otherwise) {
            otherwise(value, selection);
        }
    };
}

bool restructure(OpenDocument& document, const QString& title, const Change& change,
                 const QList<edits::Symbol>& removed) {
    return editWithSlowConsent(document, title, change, [removed, before = document.value()](const Document& after) {
        return edits::consequencesOf(before, after, removed);
    });
}

bool restructureMachine(OpenDocument& document, const QString& title, const std::function<void(Machine&)>& change) {
    return restructure(document, title,
                       [&](Document& value, Selection& selected) { change(value.machines[selected.machine]); });
}

QString renameSymbol(OpenDocument& document, const edits::Symbol& symbol, const QString& name) {
    if (!isLarge(document.value()))
        return renameNow(document, symbol, name);
    if (isFreshState(document, symbol))
        return nameFreshState(document, symbol.index, name);
    // A state is known by its id, and all else by a position that other edits can change.
    const auto fits = symbol.sort == edits::Sort::State ? SlowEdits::Fits::LaterVersions : SlowEdits::Fits::ThisVersion;
    document.slowEdits().make(fits, [=, &document](Document renamed) {
        const QString refusal = edits::rename(renamed, symbol, name);
        return [=, &document] {
            if (refusal.isEmpty())
                document.edit(OpenDocument::tr("Rename"), [&](Document& value, Selection&) { value = renamed; });
            else
                emit document.messageWanted(refusal);
        };
    });
    return {};
}

QString renameItem(OpenDocument& document, Item item, const QString& name) {
    return renameSymbol(document, edits::symbolOf(document.value(), document.selection().machine, item), name);
}

} // namespace sandtable::ui
