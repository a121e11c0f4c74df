#include "analysis/behaviour/trying.h"

#include "analysis/behaviour/playing.h"
#include "analysis/proofs.h"
#include "base/lists.h"
#include "base/random.h"
#include "debug/dry_run/dry_run.h"
#include "vocabulary/scope.h"

namespace sandtable::behaviour {
namespace {

using engine::Program;
using Choices = QMap<QString, QList<Literal>>; ///< By heading.

/// Those that the machines name, with their neighbours: that is where a condition changes its mind.
QList<Literal> tellingNumbers(const Versions& versions) {
    QList<double> named{0};
    for (const Program* program : {versions.before.program.get(), versions.after.program.get()}) {
        for (const engine::Instruction& code : program->code)
            if (code.op == engine::Op::Constant && code.type == expr::Base::Number)
                named << code.constant.number();
        for (const engine::Datum& parameter : program->parameters)
            if (const auto* number = std::get_if<double>(&parameter.initial))
                named << *number;
    }
    QList<Literal> numbers;
    for (const double number : std::as_const(named))
        numbers << number << number - 1 << number + 1;
    return numbers;
}

QList<Literal> valuesToTry(const Program& program, expr::Type type, const QList<double>& range,
                           QList<Literal> numbers) {
    if (type == expr::Base::Bool)
        return {false, true};
    if (type == expr::Base::Number) {
        for (Literal& number : numbers)
            number = range.isEmpty() ? number : std::clamp(std::get<double>(number), range[0], range[1]);
        return numbers + QList<Literal>(range.begin(), range.end());
    }
    if (type == expr::Base::Position)
        return {QString("none"), QPointF(0, 0), QPointF(10, 0), QPointF(3, 4)};
    QStringList names{"none", "Ada", "Bo"};
    if (type.base == expr::Base::Enum) {
        names = program.enums[type.enumIndex].values;
    } else if (expr::isList(type.base)) {
        names = type == expr::Base::Group ? QStringList{"none", "Ada", "Ada Bo"} : QStringList{"none", "(0, 0) (3, 4)"};
    } else if (type == expr::Base::Text) {
        names.clear();
        for (int text = 0; text < program.texts->count(); ++text)
            names << (*program.texts)[text];
    }
    return {names.begin(), names.end()};
}

/// The columns that one version has a use for.
Choices choicesFor(const Program& program, const QList<Literal>& numbers) {
    Choices choices;
    if (std::ranges::any_of(program.code, isDraw))
        choices["random"] = {0.0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 0.99};
    for (int index = 0; index < countOf(program.inputs); ++index)
        choices[program.inputs[index].name] =
            valuesToTry(program, program.inputs[index].type, program.declaredInput(index).range, numbers);
    for (const engine::EventCode& event : program.events)
        for (int value = event.values.first; value < event.values.end(); ++value)
            choices[event.name + '.' + program.eventValues[value].name] =
                valuesToTry(program, program.eventValues[value].type, {}, numbers);
    choices.removeIf([](const auto& column) { return column.value().isEmpty(); });
    return choices;
}

class Trials {
public:
    explicit Trials(const Versions& versions)
        : m_versions(versions), m_numbers(tellingNumbers(versions)),
          m_earlier(choicesFor(*versions.before.program, m_numbers)),
          m_later(choicesFor(*versions.after.program, m_numbers)), m_all(m_earlier) {
        m_all.insert(m_later);
        m_events = namesOf(versions.before.program->events) + namesOf(versions.after.program->events);
        m_events.removeDuplicates();
        m_events.removeIf([](const QString& event) { return event.startsWith(donePrefix) || event == anyEvent; });
    }

    /// Each table has a temper of its own, as some differences need a steady hand and others a restless one.
    QList<ToldBoth> randomTable(int rows) {
        const double change = anyOf<double>({0.05, 0.2, 0.6});
        const double pause = hasColumnForTime(m_versions) ? anyOf<double>({0, 0.1, 0.5}) : 0;
        QList<ToldBoth> table;
        ToldBoth told;
        Milliseconds paused = 0;
        for (int row = 0; row < rows; ++row) {
            if (row > 0 && m_random.next() < pause)
                paused += anyOf<Milliseconds>({100, 250, 500, 1000, 5000, 60'000});
            told.time = paused + toMilliseconds(row * m_versions.after.machine.interval);
            for (const auto& [heading, values] : std::as_const(m_all).asKeyValueRange())
                if (row == 0 || m_random.next() < change)
                    setCell(told, heading, anyOf(values));
            told.after.events.clear();
            if (!m_events.isEmpty() && m_random.next() < change)
                told.after.events << anyOf(m_events);
            table << told;
        }
        return table;
    }

    /// Nothing also if the table breaks an assumption on the way there.
    std::optional<Verdict> play(const QList<ToldBoth>& table) const {
        std::optional<Verdict> parting = partingOn(m_versions, table);
        const bool isAllowed = parting && keepsTo(m_versions.before, parting->before.inputs) &&
                               keepsTo(m_versions.after, parting->after.inputs);
        return isAllowed ? parting : std::nullopt;
    }

    /// Leaves out rows, and then changes, for as long as the two still part.
    Verdict simplified(QList<ToldBoth> table, Verdict parting, const std::function<bool()>& mustStop) const {
        const auto attempt = [&](const QList<ToldBoth>& simpler) {
            const std::optional<Verdict> still = simpler.isEmpty() || mustStop() ? std::nullopt : play(simpler);
            if (still) {
                parting = *still;
                table = simpler.first(parting.inputs.rows.size());
            }
            return still.has_value();
        };
        attempt(QList(table));
        for (qsizetype length = table.size() / 2; length > 0; length /= 2)
            for (qsizetype row = 1; row + length <= table.size();)
                row += attempt(table.first(row) + table.sliced(row + length)) ? 0 : length;
        for (qsizetype row = 0; row < table.size(); ++row) {
            QList<ToldBoth> calmer = table;
            if (!std::exchange(calmer[row].after.events, {}).isEmpty())
                attempt(calmer);
            for (auto column = m_all.keyBegin(); column != m_all.keyEnd() && row > 0 && row < table.size(); ++column) {
                calmer = table;
                setCell(calmer[row], *column, cellOf(table[row - 1], *column));
                if (cellOf(calmer[row], *column) != cellOf(table[row], *column))
                    attempt(calmer);
            }
        }
        return parting;
    }

private:
    template <class T>
    T anyOf(const QList<T>& items) {
        return items[static_cast<int>(m_random.next() * countOf(items))];
    }

    void setCell(ToldBoth& told, const QString& heading, const Literal& value) const {
        if (m_earlier.contains(heading))
            told.before.cells[heading] = value;
        if (m_later.contains(heading))
            told.after.cells[heading] = value;
    }

    static Literal cellOf(const ToldBoth& told, const QString& heading) {
        return told.after.cells.value(heading, told.before.cells.value(heading));
    }

    static bool keepsTo(const Side& side, const Witness& inputs) {
        return side.assumptions.empty() ||
               std::ranges::none_of(dryRun(
                                        *side.probed, tableOf(inputs), [] { return 0.5; }, side.assumptions),
                                    [](const TraceLine& line) { return line.watched.contains(false); });
    }

    const Versions& m_versions;
    Random m_random = Random::stream(1, 0);
    QList<Literal> m_numbers;
    Choices m_earlier;
    Choices m_later;
    Choices m_all;
    QStringList m_events;
};

bool takesAnyTable(const Side& side) {
    const auto asksTheMap = [](const engine::Instruction& code) {
        return code.op == engine::Op::Sensor && code.word != Word::Point;
    };
    return std::ranges::none_of(side.program->code, asksTheMap) &&
           std::ranges::none_of(side.assumptions, [&](int one) { return readsMemory(*side.probed, one); });
}

} // namespace

std::optional<Verdict> partingByTrying(const Versions& versions, const std::function<bool()>& mustStop) {
    constexpr int tables = 30;
    constexpr int rows = 80;
    if (!takesAnyTable(versions.before) || !takesAnyTable(versions.after))
        return std::nullopt;
    Trials trials(versions);
    for (int count = 0; count < tables && !mustStop(); ++count) {
        const QList<ToldBoth> table = trials.randomTable(rows);
        if (const std::optional<Verdict> parting = trials.play(table))
            return trials.simplified(table, *parting, mustStop);
    }
    return std::nullopt;
}

} // namespace sandtable::behaviour
