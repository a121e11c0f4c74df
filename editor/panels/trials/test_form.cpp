#include "panels/trials/test_form.h"

#include "base/error.h"
#include "base/text.h"
#include "panels/trials/trial_cells.h"
#include "trials/sweeping.h"

#include <QRegularExpression>

namespace sandtable::ui {
namespace {

struct TestText {
    Q_DECLARE_TR_FUNCTIONS(TestPage)
};
using TT = TestText;

CellFormat<QList<int>> seedsCell() {
    const QString own = TT::tr("(the scenario's)");
    const auto print = [=](const QList<int>& seeds) {
        QStringList texts;
        for (const int seed : seeds)
            texts << QString::number(seed);
        return texts.isEmpty() ? own : texts.join(", ");
    };
    const auto parse = [=](const QString& text) -> std::optional<QList<int>> {
        QList<int> seeds;
        try {
            for (const double value : text.isEmpty() || text == own ? QList<double>() : trials::parseValues(text)) {
                if (!anySeed.contains(value) || value != std::floor(value))
                    return {};
                seeds << static_cast<int>(value);
            }
        } catch (const Error&) {
            return {};
        }
        return seeds;
    };
    return {print, parse, TT::tr("Type whole numbers, such as 1, 2, 7, or a range, such as 1:20.")};
}

/// Without a declared type, a value is the first that its text can be: a truth, a number, a position, a name.
Literal guessedLiteral(const QString& text) {
    if (text == "true" || text == "false")
        return text == "true";
    if (const std::optional<double> number = parseNumber(text); number && !text.contains(", "))
        return *number;
    return parseLiteral(text, expr::Base::Position).value_or(text);
}

CellFormat<QList<Literal>> literalsCell() {
    const auto print = [](const QList<Literal>& values) {
        QStringList texts;
        std::ranges::transform(values, std::back_inserter(texts), literalText);
        return texts.join("; ");
    };
    const auto parse = [](const QString& text) {
        QList<Literal> values;
        for (const QString& part : text.split(';', Qt::SkipEmptyParts))
            values << guessedLiteral(part.trimmed());
        return values;
    };
    return {print, parse};
}

CellFormat<QPointF> pointCell() {
    const auto parse = [](const QString& text) {
        const Literal value = text.isEmpty() ? QPointF() : parseLiteral(text, expr::Base::Position).value_or(Literal());
        return isUnset(value) || !std::holds_alternative<QPointF>(value) ? std::nullopt
                                                                         : std::optional(std::get<QPointF>(value));
    };
    return {[](QPointF point) { return point.isNull() ? QString() : literalText(point); }, parse,
            TT::tr("Type two numbers, such as 4.5, 12.")};
}

Column conditionColumn(const OpenDocument& document, const Lens<ScenarioTest>& test) {
    const Lens<QList<Expectation>> all = test / &ScenarioTest::expectations;
    Column column{.heading = TT::tr("Condition, or states"),
                  .help = TT::tr("For “in order”: states with > between them")};
    column.get = [=](int row) {
        const Expectation expectation = all[row].get();
        return expectation.kind == Expect::Order ? expectation.states.join(" > ") : expectation.condition;
    };
    column.set = [=](int row, const QString& text) {
        static const QRegularExpression then(R"(\s*(?:->|>|→)\s*)");
        all[row].edit([&](Expectation& expectation) {
            if (expectation.kind == Expect::Order)
                expectation.states = text.split(then, Qt::SkipEmptyParts);
            else
                expectation.condition = text;
        });
        return QString();
    };
    column.expression = [=, &document](int row) {
        if (all[row].get().kind == Expect::Order)
            return ExpressionContext();
        return !test.get().log.isEmpty()
                   ? document.contextIn(std::max(0, indexNamed(document.value().machines, test.get().machine)),
                                        {{}, Field::Never})
                   : agentContext(document, test.get().scenario, all[row].get().agent, Field::Never);
    };
    return column;
}

void addExpectations(Form& form, OpenDocument& document, const Lens<ScenarioTest>& test) {
    const Lens<QList<Expectation>> all = test / &ScenarioTest::expectations;
    addSheet(
        form, TT::tr("Expectations"),
        {columnOf(all, &Expectation::agent,
                  test.get().log.isEmpty() ? agentCell(document, test / &ScenarioTest::scenario, TT::tr("(the first)"))
                                           : textCell(),
                  110),
         columnOf(all, &Expectation::kind, 100), conditionColumn(document, test),
         columnOf(all, &Expectation::seconds, secondsCell(infoOf(&Expectation::seconds).range, {}), 70)},
        rowsOf(
            all, [](const auto&) { return Expectation(); },
            test.get().log.isEmpty() ? TT::tr("A test needs at least one.")
                                     : TT::tr("Without any, all agents must do what they did in the game.")));
}

/// A log takes the place of all that sets a simulation up.
void addLogField(Form& form, const Lens<ScenarioTest>& test) {
    const auto setLog = [test](const QString& log) {
        test.edit([&](ScenarioTest& edited) {
            edited = log.isEmpty() == edited.log.isEmpty()
                         ? edited
                         : ScenarioTest{.name = edited.name, .note = edited.note, .expectations = edited.expectations};
            edited.log = log;
        });
    };
    form.text(captionOf(&ScenarioTest::log), {[test] { return test.get().log; }, setLog},
              TT::tr("In place of the scenario"));
}

void addInterventions(Form& form, const OpenDocument& document, const Lens<ScenarioTest>& test) {
    const Lens<QList<Intervention>> all = test / &ScenarioTest::interventions;
    const CellFormat<Literal> unit{
        literalText, [](const QString& text) { return text.isEmpty() ? Literal() : guessedLiteral(text); }};
    addSheet(form, TT::tr("What is done to the run"),
             {columnOf(all, &Intervention::tick, 56), columnOf(all, &Intervention::kind, 96),
              columnOf(all, &Intervention::agent, agentCell(document, test / &ScenarioTest::scenario, {}), 90),
              columnOf(all, &Intervention::name, 100), columnOf(all, &Intervention::values, literalsCell()),
              columnOf(all, &Intervention::at, pointCell(), 80), columnOf(all, &Intervention::unit, unit, 70),
              columnOf(all, &Intervention::team, 60)},
             rowsOf(
                 all, [](const auto&) { return Intervention(); },
                 TT::tr("Nothing. “Make this a test” records your orders here.")));
}

} // namespace

void buildTestForm(Form& form, OpenDocument& document, const Lens<ScenarioTest>& test) {
    addExpectations(form, document, test);
    const bool hasLog = !test.get().log.isEmpty();
    if (hasLog) {
        addCellField(form, test, &ScenarioTest::machine,
                     textCellOr(TT::tr("(the first)"), [&document] { return namesOf(document.value().machines); }));
    } else {
        addCellField(form, test, &ScenarioTest::scenario, scenarioCell(document));
        addCellField(form, test, &ScenarioTest::seeds, seedsCell());
    }
    addCellField(form, test, &ScenarioTest::seconds,
                 secondsCell(infoOf(&ScenarioTest::seconds).range,
                             hasLog ? TT::tr("(the whole log)") : TT::tr("(as the scenario)")));
    addNote(form, test);
    if (!hasLog)
        addInterventions(form, document, test);
    addLogField(form, test);
}

} // namespace sandtable::ui
