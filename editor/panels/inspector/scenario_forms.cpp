#include "panels/inspector/forms.h"

#include "base/limits.h"
#include "document/consent.h"
#include "edits/terrain.h"
#include "panels/overview/contents.h"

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
    addField(form, map, &Map::scale);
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
    form.checkedText(captionOf(&Scenario::name), {[=] { return scenario.get().name; }, rename});
    addNote(form, scenario);
    addField(form, scenario, &Scenario::seed);
    addField(form, scenario, &Scenario::seconds);
    addField(form, scenario, &Scenario::ticksPerSecond);
    if (!document.scenario().hasMap()) {
        form.button(S::tr("Add an agent"), "plus-lg", [&document] { addAgentWithoutMap(document); });
        form.button(S::tr("Add a map"), "map", [&document] { addMapToScenario(document); });
        return;
    }
    addField(form, scenario, &Scenario::turns);
    addMapFields(form, scenario / &Scenario::map);
    form.button(S::tr("Remove the map"), "trash", [&document] { removeMapOfScenario(document); });
    form.button(S::tr("Waves"), "water", [&document] { emit document.tableWanted(S::tr("Waves")); });
    form.button(S::tr("Teams, diplomacy and terrain"), "table",
                [&document] { emit document.tableWanted(S::tr("Teams")); });
}

} // namespace sandtable::ui
