#include "analysis/behaviour/playing.h"

#include "analysis/proofs.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "debug/dry_run/dry_run.h"

namespace sandtable::behaviour {
namespace {

using proof::ExampleRow;

ExampleRow merged(const ToldBoth& told) {
    ExampleRow row = told.after;
    row.cells.insert(told.before.cells);
    row.events += told.before.events;
    row.events.removeDuplicates();
    for (const auto& [call, answers] : told.before.calls.asKeyValueRange())
        row.calls[call].insert(answers);
    // An empty cell would keep the last value.
    const auto spellEmptyTexts = [](QMap<QString, Literal>& cells) {
        std::replace(cells.begin(), cells.end(), Literal(QString()), Literal(QString("''")));
    };
    spellEmptyTexts(row.cells);
    std::ranges::for_each(row.calls, spellEmptyTexts);
    // A dry run works these out, and the solver's answers would only be made up.
    row.calls.removeIf([](const auto& call) { return call.key().startsWith(descriptorOf(Word::Point).name + '('); });
    return row;
}

/// A dry run refuses a column about a sensor, a claim or an event's value that its machine does not ask for.
Witness columnsFor(const Side& side, const Witness& table, const QList<ToldBoth>& rows, ExampleRow ToldBoth::* own) {
    QSet<QString> known{"time", "event"};
    for (const engine::Datum& input : side.program->inputs)
        known << input.name;
    for (const ToldBoth& told : rows) {
        QStringList headings = (told.*own).cells.keys() + (told.*own).calls.keys();
        for (const QMap<QString, Literal>& answers : (told.*own).calls)
            headings += answers.keys();
        known += QSet<QString>(headings.begin(), headings.end());
    }
    Witness kept = table;
    for (int column = countOf(table.columns) - 1; column >= 0; --column) {
        if (known.contains(table.columns[column]))
            continue;
        kept.columns.removeAt(column);
        for (QList<Literal>& row : kept.rows)
            row.removeAt(column);
    }
    return kept;
}

QString valueText(const Literal& value) {
    if (const auto* text = std::get_if<QString>(&value))
        return expr::quoted(*text);
    // Adding 0 makes 0 of -0.
    if (const auto* number = std::get_if<double>(&value))
        return literalText(*number + 0.0);
    return isUnset(value)                           ? Tr::tr("none")
           : std::holds_alternative<QPointF>(value) ? '(' + literalText(value) + ')'
                                                    : literalText(value);
}

QList<Conduct> conductOn(const Side& side, const Witness& inputs) {
    const engine::Program& program = *side.program;
    QHash<QString, QString> stateNames;
    for (int state = 1; state < countOf(program.states); ++state)
        stateNames[program.nameOf(state)] = side.stateNames[state];
    QList<Literal> values;
    std::ranges::transform(program.variables, std::back_inserter(values), &engine::Datum::initial);
    QList<Conduct> thinks;
    for (const TraceLine& line : dryRun(program, tableOf(inputs), [] { return 0.5; })) {
        Conduct& conduct = thinks.emplace_back();
        for (const QString& state : line.active)
            conduct.states << stateNames[state];
        for (const auto& [rule, member] : line.members) {
            conduct.states.removeOne(stateNames[rule]);
            conduct.states << Tr::tr("%1 for %2").arg(stateNames[rule], member);
        }
        for (const TracedAction& action : line.actions) {
            QStringList arguments;
            std::ranges::transform(action.arguments, std::back_inserter(arguments), valueText);
            conduct.calls << action.name + '(' + arguments.join(", ") + ')';
        }
        for (int index = 0; index < line.variables.size(); ++index)
            if (const auto& [name, value] = line.variables[index];
                program.variables[index].scope != Scope::Agent && std::exchange(values[index], value) != value)
                conduct.writes << name + " = " + valueText(value);
        for (const auto& [state, claimed] : line.claims)
            conduct.claims << valueText(claimed);
        conduct.claims.removeDuplicates();
        for (QStringList* unordered : {&conduct.states, &conduct.writes, &conduct.claims})
            unordered->sort();
    }
    return thinks;
}

Witness tableForBoth(const Versions& versions, const QList<ToldBoth>& rows) {
    QList<ExampleRow> examples;
    std::ranges::transform(rows, std::back_inserter(examples), merged);
    Witness table = witnessOf(*versions.after.program, examples);
    if (!hasColumnForTime(versions))
        return table;
    table.columns.prepend("time");
    for (int row = 0; row < rows.size(); ++row)
        table.rows[row].prepend(toSeconds(rows[row].time));
    return table;
}

} // namespace

bool hasColumnForTime(const Versions& versions) {
    return !findNamed(versions.before.machine.inputs, "time") && !findNamed(versions.after.machine.inputs, "time");
}

std::optional<Verdict> partingOn(const Versions& versions, const QList<ToldBoth>& rows) {
    Verdict verdict{.kind = Verdict::Kind::Parts, .inputs = tableForBoth(versions, rows)};
    Playing& before = verdict.before;
    Playing& after = verdict.after;
    before.inputs = columnsFor(versions.before, verdict.inputs, rows, &ToldBoth::before);
    after.inputs = columnsFor(versions.after, verdict.inputs, rows, &ToldBoth::after);
    try {
        before.thinks = conductOn(versions.before, before.inputs);
        after.thinks = conductOn(versions.after, after.inputs);
    } catch (const Error&) {
        return std::nullopt;
    }
    verdict.thinks = static_cast<int>(std::ranges::mismatch(before.thinks, after.thinks).in1 - before.thinks.begin());
    if (verdict.thinks >= std::min(before.thinks.size(), after.thinks.size()))
        return std::nullopt;
    for (Witness* table : {&verdict.inputs, &before.inputs, &after.inputs})
        table->rows.resize(std::max(verdict.thinks, 1));
    before.thinks.resize(verdict.thinks + 1);
    after.thinks.resize(verdict.thinks + 1);
    return verdict;
}

} // namespace sandtable::behaviour
