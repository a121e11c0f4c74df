#pragma once

#include "model/document.h"

#include <QRandomGenerator>

#include <functional>

namespace sandtable::test {

/// What an edit was about, and how to see that a document has it.
struct MadeEdit {
    QString subject; ///< Edits with different ones cannot disagree, unless one is "*".
    std::function<bool(const Document&)> isIn;
};

/// Gives each state and transition of the first machine a text width of its own. Tests know them again by that, and a
/// merge pays it no heed.
Document withTags(Document document);

/// Edits the first machine of a tagged document, its kinds and its first scenario.
class RandomEditor {
public:
    /// The names and tags that it makes up differ with the `side`, which is 0 or 1.
    RandomEditor(Document document, int seed, int side);

    void edit();
    const Document& document() const { return m_document; }
    const QList<MadeEdit>& edits() const { return m_edits; }

private:
    Machine& machine() { return m_document.machines[0]; }
    StateId anyState();
    /// `noId` if there is none.
    TransitionId anyTransition();
    void note(const QString& subject, const std::function<bool(const Machine&)>& isIn);

    void changeTransition();
    void addTransition();
    void removeTransition();
    void reorderTransitions();
    void addState();
    void renameState();
    void moveState();
    void removeState();
    void addLine();
    void renameInput();
    void dragState();
    void editWorld();

    Document m_document;
    QRandomGenerator m_random;
    int m_fresh; ///< A number that nothing has had.
    QList<MadeEdit> m_edits;
};

} // namespace sandtable::test
