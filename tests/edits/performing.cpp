#include "edits/performing.h"

#include "edits/paste.h"
#include "edits/structure.h"
#include "model/keywords.h"
#include "support/files.h"

namespace sandtable::test {

Machine machineOf(const QString& states, const QString& keys) {
    return machineFrom(QString(keys + "'states': [" + states + ']').replace('\'', '"').replace('`', '\''));
}

void perform(Machine& machine, const QString& command) {
    const QStringList words = command.split(' ');
    const auto state = [&](int word) { return word < words.size() ? findState(machine, words[word]) : rootState; };
    const QList<StateKind> kinds = enumeratorsOf<StateKind>();
    if (words[0] == "ungroup")
        edits::ungroup(machine, state(1));
    else if (words[0] == "group")
        edits::group(machine, {state(1), state(2)}, "Group");
    else if (words[0] == "move")
        edits::moveState(machine, state(1), state(2), words.value(3, "1000").toInt());
    else if (words[0] == "delete")
        edits::remove(machine, {{Part::State, state(1)}});
    else if (const auto kind = std::ranges::find_if(kinds, [&](StateKind one) { return keywordFor(one) == words[2]; });
             kind != kinds.end())
        edits::setKind(machine, state(1), *kind);
    else
        qFatal("There is no kind %s", qPrintable(words[2]));
}

QString question(const edits::Consequences& consequences) {
    QStringList lines;
    for (const edits::Consequence& one : consequences)
        if (!one.isAskedFor)
            lines << one.text;
    return lines.join('\n');
}

QString questionFor(const Document& before, const QString& command) {
    Document after = before;
    perform(after.machines[0], command);
    return after == before ? "The edit does nothing." : question(edits::consequencesOf(before, after));
}

Document copyOf(const Document& document, const QString& state) {
    const Machine& machine = document.machines[0];
    return {.machines = {edits::extract(machine, {findState(machine, state)})},
            .functions = document.functions,
            .curves = document.curves};
}

} // namespace sandtable::test
