#pragma once

#include "document/open_document.h"

class QMenu;
class QToolButton;

namespace sandtable::ui {

/// Those that have fields of their own.
enum class Game { Settlers5, Warcraft3 };

/// Which games' fields the panels show: those that the document exports to or fills, and those that the user asks for.
/// They stay until another document is opened, so that clearing a field does not take it away.
class GameFields : public QObject {
    Q_OBJECT

public:
    explicit GameFields(OpenDocument& document);
    ~GameFields() override;

    bool shows(Game game) const { return m_shown.contains(game); }
    /// Differs whenever other games are shown.
    QString shape() const;
    /// With an entry to check for each game.
    QMenu* menu() const { return m_menu.get(); }
    /// One that opens that menu.
    QToolButton* makeButton() const;

signals:
    void changed();

private:
    void show(const QSet<Game>& games);

    const OpenDocument& m_document;
    QSet<Game> m_shown;
    std::unique_ptr<QMenu> m_menu;
};

} // namespace sandtable::ui
