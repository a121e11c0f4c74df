#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "design_document/chapters/chapters.h"
#include "design_document/chapters/wording.h"
#include "vocabulary/used_nodes.h"

namespace sandtable::design {
namespace {

/// What a machine asks of the game without declaring it.
struct Needs {
    QMap<QString, const Descriptor*> words;
    QSet<QString> sentEvents;
};

/// Previews stand in for the game, so what only they use is not needed.
Needs needsOf(const Document& document, const Machine& machine) {
    const MachineScope scope(machine, namesGivenBy(document));
    Needs needs;
    forEachNodeUsed(
        scope, [](const Site& site) { return site.field != Field::Preview; },
        [&](const expr::Node& node) {
            if (node.binding.kind != expr::SymbolKind::Builtin)
                return;
            const Descriptor& word = descriptorOf(static_cast<Word>(node.binding.index));
            if (word.audience != Audience::Language)
                needs.words[word.name] = &word;
            if (word.word == Word::Send && !node.operands.empty())
                needs.sentEvents << node.operands[0].text;
        });
    return needs;
}

Html inputTable(const Machine& machine, const Wording& words) {
    QList<QList<Html>> rows;
    for (const Declaration& input : machine.inputs) {
        const QString range = input.range.size() == 2
                                  ? Tr::tr("from %1 to %2").arg(numberText(input.range[0]), numberText(input.range[1]))
                                  : QString();
        rows << QList<Html>{codeOf(input.name), joined({typeText(input), range}, ", "),
                            input.preview.isEmpty() ? Html(literalText(input.value))
                            : typeNameOf(input) == expr::baseTypeName(expr::Base::Bool)
                                ? fill(Tr::tr("whether %1"), {words.condition(input.preview)})
                                : words.value(input.preview),
                            noteOf(input.note)};
    }
    return tableOf({Tr::tr("It asks"), Tr::tr("Answer"), Tr::tr("In the preview"), Tr::tr("Note")}, rows);
}

Html actionTable(const Machine& machine, const Wording& words) {
    QSet<QString> tasks;
    for (const StateId state : statesInside(machine))
        if (const QString& task = machine.states[state].task; !task.isEmpty())
            tasks << expr::parseStatement(task).tree.text;
    QList<QList<Html>> rows;
    for (const Action& action : machine.actions)
        rows << QList<Html>{signatureCode(action.name, action.parameters),
                            tasks.contains(action.name)
                                ? Tr::tr("The game says whether it has succeeded or failed, and can cancel it.")
                                : QString(),
                            words.statements(action.preview), noteOf(action.note)};
    return tableOf({Tr::tr("It has the game do"), Tr::tr("As a task"), Tr::tr("In the preview"), Tr::tr("Note")}, rows);
}

Html eventTable(const Machine& machine, const Needs& needs) {
    QList<Event> events = machine.events;
    QSet<QString> known;
    for (const Event& event : machine.events)
        known << event.name;
    for (const TransitionId id : allTransitions(machine)) {
        const QString& name = machine.transitions[id].on;
        if (!name.isEmpty() && !name.startsWith(donePrefix) && !known.contains(name))
            events << Event{name};
        known << name;
    }
    QList<QList<Html>> rows;
    for (const Event& event : std::as_const(events))
        rows << QList<Html>{signatureCode(event.name, event.parameters),
                            event.keep.isEmpty() ? Html() : fill(Tr::tr("%1 seconds"), {codeOf(event.keep)}),
                            needs.sentEvents.contains(event.name) ? Tr::tr("It also sends this to itself.")
                                                                  : QString()};
    return tableOf({Tr::tr("It listens for"), Tr::tr("Kept for"), Tr::tr("Note")}, rows);
}

Html wordTable(const Needs& needs) {
    QList<QList<Html>> rows;
    for (const Descriptor* word : needs.words) {
        // The help marks names as Markdown does.
        QList<Html> help;
        for (const QString& part : Tr::tr(word->help).split('`'))
            help << (help.size() % 2 == 1 ? codeOf(part) : Html(part));
        rows << QList<Html>{codeOf(signatureOf(word->name, word->parameters)), joined(help, {})};
    }
    return tableOf({Tr::tr("Built-in word"), Tr::tr("Meaning")}, rows);
}

} // namespace

Chapter supplyChapter(const Page& page) {
    Html body = element("p", Tr::tr("A machine only decides. The game answers its questions, carries out its actions "
                                    "and tells it of events. In the runs here, previews stand in for the game."));
    for (const int position : page.subject.machines) {
        const Machine& machine = page.document.machines[position];
        const Needs needs = needsOf(page.document, machine);
        const Wording words(page, position);
        const Html tables =
            inputTable(machine, words) + actionTable(machine, words) + eventTable(machine, needs) + wordTable(needs);
        body += element("h3", fill(Tr::tr("For %1"), {page.machineLink(machine.name)})) +
                (tables.isEmpty() ? element("p", Tr::tr("It needs nothing of its own from the game.")) : tables);
    }
    return {"supply", Tr::tr("What the game must supply"), page.subject.machines.isEmpty() ? Html() : body};
}

} // namespace sandtable::design
