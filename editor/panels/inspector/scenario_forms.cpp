#include "panels/inspector/forms.h"

#include "base/limits.h"
#include "document/consent.h"
#include "edits/terrain.h"

#include <QApplication>

namespace sandtable::ui {
namespace {

struct ScenarioText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};
using S = ScenarioText;

void addMapFields(Form& form, const Lens<Map>& map) {
    form.heading(S::tr("Map"));
    form.integer({S::tr("Width"), S::tr("In cells")},
                 {[=] { return map.get().width(); },
                  [=](int width) { map.edit([&](Map& value) { edits::resizeMap(value, width, value.height()); }); }},
                 1, limits::mapSide);
    form.integer({S::tr("Height"), S::tr("In cells")},
                 {[=] { return map.get().height(); },
                  [=](int height) { map.edit([&](Map& value) { edits::resizeMap(value, value.width(), height); }); }},
                 1, limits::mapSide);
    form.number({S::tr("Scale"), S::tr("World units to a cell")}, map / &Map::scale, 0.001, 100'000);
    form.button(S::tr("Start a new, empty map"), "eraser", [=] {
        map.edit([](Map& value) {
            value.art = {};
            edits::paintRectangle(value, {0, 0, value.width(), value.height()}, value.terrain.first().symbol.front());
        });
    });
}

} // namespace

void buildScenarioForm(Form& form, OpenDocument& document) {
    const Lens<Scenario> scenario = scenarioLens(document);
    const auto rename = [&document, id = document.scenario().id](const QString& name) {
        return renameSymbol(document, {edits::Sort::Scenario, indexWithId(document.value().scenarios, id)}, name);
    };
    form.title(S::tr("Scenario"));
    form.checkedText({S::tr("Name")}, {[=] { return scenario.get().name; }, rename});
    form.paragraph({S::tr("Note")}, scenario / &Scenario::note);
    form.integer({S::tr("Seed"), S::tr("The same seed gives the same run")}, scenario / &Scenario::seed, 0,
                 std::numeric_limits<int>::max());
    form.number({S::tr("Seconds"), S::tr("How long it runs without a window")}, scenario / &Scenario::seconds, 0, 1e9);
    form.integer({S::tr("Ticks"), S::tr("Steps of the world in a second")}, scenario / &Scenario::ticksPerSecond, 1,
                 1000);
    form.flag({S::tr("Turn mode"), S::tr("Teams and their units act one at a time, from cell to cell")},
              scenario / &Scenario::turns);
    addMapFields(form, scenario / &Scenario::map);
    form.button(S::tr("Waves"), "water", [&document] { emit document.tableWanted(S::tr("Waves")); });
    form.button(S::tr("Teams, diplomacy and terrain"), "table",
                [&document] { emit document.tableWanted(S::tr("Teams")); });
}

} // namespace sandtable::ui
