#include "panels/inspector/inspector.h"

#include "panels/form_area.h"
#include "panels/inspector/forms.h"
#include "panels/library_bar.h"

#include <QLineEdit>

namespace sandtable::ui {
namespace {

QString joined(std::initializer_list<qsizetype> numbers) {
    QString text;
    for (const qsizetype number : numbers)
        text += QString::number(number) + ' ';
    return text;
}

QString shapeOfItemForm(const OpenDocument& document, Item item) {
    const Machine& machine = document.machine();
    QString shape = joined(
        {machine.id, static_cast<int>(item.part), item.id, machine.enums.size(), static_cast<int>(machine.rules)});
    switch (item.part) {
    case Part::State: return shape + shapeOfStateForm(machine, item.id);
    case Part::Transition: return shape + joined({hasEvery(machine, item.id)});
    case Part::Parameter: return shape + typeNameOf(machine.parameters[item.id]);
    case Part::Variable: return shape + typeNameOf(machine.variables[item.id]);
    case Part::Input: return shape + typeNameOf(machine.inputs[item.id]);
    case Part::Function: return shape + shapeOfFunctionForm(document, item);
    case Part::Curve: return shape + joined({std::min<qsizetype>(machine.curves.size(), item.id + 1)});
    case Part::Machine:
    case Part::Action:
    case Part::Event:
    case Part::Enum: break;
    }
    return shape;
}

void buildItemForm(Form& form, OpenDocument& document, const Playback& playback, const GameFields& games, Item item) {
    switch (item.part) {
    case Part::Machine: buildMachineForm(form, document); break;
    case Part::State: buildStateForm(form, document, item.id); break;
    case Part::Transition: buildTransitionForm(form, document, item.id); break;
    case Part::Function: buildFunctionForm(form, document, item); break;
    case Part::Curve: buildCurveForm(form, document, playback, item); break;
    case Part::Parameter:
    case Part::Variable:
    case Part::Input:
    case Part::Action:
    case Part::Event:
    case Part::Enum: buildDeclarationForm(form, document, games, item); break;
    }
}

} // namespace

Inspector::Inspector(OpenDocument& document, const Playback& playback, const GameFields& games)
    : m_document(document), m_playback(playback), m_games(games),
      m_libraryBar(new LibraryBar(document, LibraryBar::Room::Narrow)), m_area(new FormArea) {
    setAccessibleName(tr("Inspector"));
    stack({m_libraryBar, m_area}, m_area);
    document.onChange(Section::Logic | Section::CurrentDiagram | Section::CurrentScenario | Section::Tables, this,
                      [this] { invalidate(); });
    connect(&games, &GameFields::changed, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
}

void Inspector::refresh() {
    const Selection selection = m_document.selection();
    const bool isScenario = selection.subject == Selection::Subject::Scenario;
    const int count = isScenario ? countOf(selection.pieces) : countOf(selection.items);
    const std::optional<edits::PartOrigin> locked = selectedLibraryPart(m_document);
    m_libraryBar->showFor(locked);
    if (count > 1) {
        m_area->showForm("several " + joined({count, isScenario, locked.has_value()}), [&](Form& form) {
            form.title(tr("%1 selected").arg(count));
            form.hint(isScenario ? tr("Drag them, copy them or delete them together.")
                      : locked   ? tr("Copy them, to paste them into a machine of your own.")
                                 : tr("Drag them together, or group them with Ctrl+G."));
        });
    } else if (!isScenario) {
        const Item item = selection.items.value(0);
        m_area->showForm(shapeOfItemForm(m_document, item) + m_games.shape() + (locked ? " locked" : ""),
                         [&](Form& form) {
                             buildItemForm(form, m_document, m_playback, m_games, item);
                             if (locked)
                                 lockFields(form);
                         });
    } else if (count == 0) {
        m_area->showForm("scenario " + joined({m_document.scenario().id, m_document.scenario().hasMap()}),
                         [&](Form& form) { buildScenarioForm(form, m_document); });
    } else {
        const int id = selection.pieces.first();
        m_area->showForm("piece " + joined({m_document.scenario().id, id}) + shapeOfPieceForm(m_document, id) +
                             m_games.shape(),
                         [&](Form& form) { buildPieceForm(form, m_document, m_games, id); });
    }
}

void Inspector::editName() {
    if (auto* name = m_area->widget()->findChild<QLineEdit*>()) {
        m_area->ensureWidgetVisible(name);
        name->setFocus();
        name->selectAll();
    }
}

} // namespace sandtable::ui
