#include "panels/game_fields.h"

#include "base/lists.h"
#include "widgets/look.h"

#include <QMenu>
#include <QToolButton>

namespace sandtable::ui {
namespace {

template <class Record, class T>
bool isFilledIn(const QList<Record>& records, T Record::* member) {
    static const Record blank;
    return std::ranges::any_of(records, [=](const Record& record) { return record.*member != blank.*member; });
}

bool exportsTo(const Document& document, const QString& format) {
    return indexWhere(document.exports, &ExportTarget::format, format) >= 0;
}

/// Both games have a code for a kind. That of Warcraft III has four characters, such as "Hpal".
bool hasKindCodeFor(const Document& document, Game game) {
    return std::ranges::any_of(document.kinds, [=](const UnitKind& kind) {
        return !kind.code.isEmpty() && (kind.code.size() == 4) == (game == Game::Warcraft3);
    });
}

bool isForSettlers5(const Document& document) {
    const auto hasCode = [](const Machine& machine) {
        return isFilledIn(machine.inputs, &Declaration::code) || isFilledIn(machine.actions, &Action::code);
    };
    const auto hasSlots = [](const Scenario& scenario) {
        return isFilledIn(scenario.teams, &Team::player) || isFilledIn(scenario.pieces, &Piece::armyId);
    };
    return exportsTo(document, "settlers5") || hasKindCodeFor(document, Game::Settlers5) ||
           isFilledIn(document.kinds, &UnitKind::tierCodes) || std::ranges::any_of(document.machines, hasCode) ||
           std::ranges::any_of(document.scenarios, hasSlots);
}

bool isForWarcraft3(const Document& document) {
    return exportsTo(document, "warcraft3") || hasKindCodeFor(document, Game::Warcraft3) ||
           isFilledIn(document.skills, &Skill::code) || isFilledIn(document.skills, &Skill::order) ||
           isFilledIn(document.skills, &Skill::buffCode) || isFilledIn(document.items, &ItemKind::code);
}

QSet<Game> gamesOf(const Document& document) {
    QSet<Game> games;
    if (isForSettlers5(document))
        games << Game::Settlers5;
    if (isForWarcraft3(document))
        games << Game::Warcraft3;
    return games;
}

} // namespace

GameFields::GameFields(OpenDocument& document)
    : m_document(document), m_menu(std::make_unique<QMenu>(tr("Fields for a &game"))) {
    m_menu->setIcon(icon("controller"));
    const auto offer = [this](Game game, const QString& title, const QString& help) {
        QAction* action = makeAction(this, title, {}, {}, help, [=, this] {
            commitTyping();
            show((shows(game) ? m_shown - QSet{game} : m_shown + QSet{game}) + gamesOf(m_document.value()));
        });
        action->setCheckable(true);
        m_menu->addAction(action);
        connect(m_menu.get(), &QMenu::aboutToShow, action, [=, this] {
            action->setChecked(shows(game));
            action->setEnabled(!gamesOf(m_document.value()).contains(game));
        });
    };
    offer(Game::Settlers5, tr("The Settlers 5"),
          tr("Show the Lua of inputs and actions, kinds' codes, and the numbers of players and armies"));
    offer(Game::Warcraft3, tr("Warcraft III"), tr("Show the codes of kinds, skills and items, and skills' orders"));
    document.onChange(behaviour | Section::Exports, this, [this] { show(m_shown + gamesOf(m_document.value())); });
    connect(&document, &OpenDocument::wasReset, this, [this] { show(gamesOf(m_document.value())); });
}

GameFields::~GameFields() = default;

QString GameFields::shape() const {
    return QString(shows(Game::Settlers5) ? '+' : '-') + (shows(Game::Warcraft3) ? '+' : '-');
}

QToolButton* GameFields::makeButton() const {
    QToolButton* button = iconButton("controller", tr("Fields for a game"), {});
    button->setToolTip(tr("Show the fields that only one game's export reads"));
    button->setProperty("role", "quiet");
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu());
    return button;
}

void GameFields::show(const QSet<Game>& games) {
    if (std::exchange(m_shown, games) != games)
        emit changed();
}

} // namespace sandtable::ui
