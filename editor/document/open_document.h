#pragma once

#include "document/changes.h"
#include "model/site.h"
#include "widgets/expression_edit.h"

#include <QUndoStack>

namespace sandtable {
struct Shelf;
}

namespace sandtable::ui {

class Pins;
class SlowEdits;

/// What all the views are looking at.
struct Selection {
    enum class Subject { Machine, Scenario };

    int machine = 0; ///< By position, as is the scenario.
    int scenario = 0;
    Subject subject = Subject::Machine; ///< Which of the two was chosen last.
    QList<Item> items; ///< Functions and curves past the machine's own are the document's: see edits::ownedItem().
    QList<int> pieces; ///< By id.

    QList<int> idsOf(Part part) const;
    bool operator==(const Selection&) const = default;
};

/// With a new machine or a fitting scenario if it has none. Finding out what fits takes long in a large machine.
Document withMachineAndScenario(Document document);

using Picked = std::function<void(const Literal&)>;

/// The document that a window edits, with its undo history and selection. It always has a machine and a scenario.
/// What it has from libraries is no part of the history: every version is shown with those that are on the shelf now.
class OpenDocument : public QObject {
    Q_OBJECT

public:
    explicit OpenDocument(QObject* parent = nullptr);
    ~OpenDocument() override;

    const Document& value() const { return m_value; }
    const Machine& machine() const { return m_value.machines[m_selection.machine]; }
    const Scenario& scenario() const { return m_value.scenarios[m_selection.scenario]; }
    const Selection& selection() const { return m_selection; }
    QUndoStack& history() { return m_history; }
    SlowEdits& slowEdits() const { return *m_slowEdits; }

    /// Starts afresh with another document.
    void reset(const Document& document);
    /// The same, if withMachineAndScenario() has made `completed` of it already, and its libraries have been read.
    void reset(const Document& document, const Document& completed, const Shelf& shelf);
    /// Goes on with another version of the document, as one undo step. For the views it is a reset, both ways.
    void replace(const QString& title, const Document& document, const Document& completed);
    /// The document as it was given, for as long as the user has changed nothing.
    const Document& valueToSave() const;
    /// Completes a document that has just been opened, without counting as an edit.
    void prepare(const Document& document);

    const Shelf& shelf() const { return *m_shelf; }
    /// Goes on with these libraries and this home, without counting as an edit. The others stay on the shelf.
    void shelve(const Shelf& shelf);
    /// With what its libraries give now, if all are on the shelf.
    Document withShelf(const Document& document) const;
    /// Whether the current machine is a library's.
    bool isReadOnly() const { return !machine().library.isEmpty(); }
    /// Says why not.
    bool mayEditMachine();

    /// One undo step, unless nothing changes. Steps that follow each other with the same `merging` become one.
    /// A change to what is from a library is refused.
    void edit(const QString& title, const std::function<void(Document&, Selection&)>& change, int merging = -1);
    void editMachine(const QString& title, const std::function<void(Machine&)>& change, int merging = -1);
    void editScenario(const QString& title, const std::function<void(Scenario&)>& change, int merging = -1);
    /// A value for `merging` that no other steps have.
    int newMerging() { return ++m_mergings; }

    /// What the document would be after `edits`. Nothing is changed, and no signal is sent.
    Document draft(const std::function<void()>& edits);
    bool isDrafting() const { return m_isDrafting; }

    void select(Selection selection);
    void selectItems(const QList<Item>& items);
    void selectPieces(const QList<int>& pieces);
    void selectMachine(int machine, const QList<Item>& items = {});
    void selectScenario(int scenario, const QList<int>& pieces = {});

    /// For an expression of the current machine, or of one of the document's functions as that machine counts them.
    ExpressionContext contextOf(const Site& site);
    /// For one that is written in the terms of the machine at this position, but is no part of it.
    ExpressionContext contextIn(int machine, const Site& site) const;

    /// Calls `update` after each change to one of these sections, for as long as `view` lives.
    void onChange(Changes sections, const QObject* view, const std::function<void()>& update) const;

signals:
    /// After each edit, undo and reset. A reset to an equal document has no changes.
    void changed(sandtable::ui::Changes changes);
    void selectionChanged();
    void wasReset();
    void shelved();

    // What one view asks of the others.
    void messageWanted(const QString& text);
    void layoutWanted();
    void libraryWanted(const QString& library);
    void tableWanted(const QString& title);
    /// The next click on the map is to give a named piece, or else a point.
    void pickWanted(const sandtable::ui::Picked& picked);

private:
    class Step;

    /// If a view throws, as for want of memory, all go back to what they showed before.
    void show(const Document& value, const Selection& selection);
    void announce(const Document& value, const Selection& selection);
    void announceReset();
    std::shared_ptr<const MachineScope> scope(bool ofCommon);
    QStringList quotableNames() const;

    Document m_value;
    Document m_given;
    Document m_prepared;
    std::shared_ptr<const Shelf> m_shelf;
    Selection m_selection;
    QUndoStack m_history;
    int m_mergings = 0;
    bool m_isDrafting = false;
    std::array<std::shared_ptr<const MachineScope>, 2> m_scopes; ///< The current machine's, and that of commonOf().
    std::shared_ptr<const MachineScope> m_lastScope;             ///< Of some machine, to make the next from.
    std::unique_ptr<Pins> m_pins;
    std::unique_ptr<SlowEdits> m_slowEdits;
};

/// A machine for a unit, with a name that the document does not have yet.
Machine newMachine(const Document& document);

} // namespace sandtable::ui
