#pragma once

#include "formats/labels.h"
#include "formats/scxml/scxml_tree.h"

namespace sandtable::scxml {

/// Turns a chart's data, conditions and executable content into declarations, expressions and statements. What has
/// no counterpart goes into the note of its `holder`, and is listed.
class ContentReader {
public:
    ContentReader(Machine& machine, QStringList& notices) : m_machine(machine), m_labels(machine), m_notices(notices) {}

    /// Learns the variables and the ids of sends in the whole chart, which any part of it may use.
    void survey(const Element& root);

    void readData(const Element& datamodel, StateId holder);
    /// The children of `onentry`, `onexit` or `transition`.
    QStringList statements(const Element& block, StateId holder);
    std::optional<QStringList> statementsOf(const Element& element, StateId holder);
    /// A condition that is not ours becomes an input, so that its transition stays guarded.
    QString condition(const Element& transition, StateId holder);
    void keep(const Element& element, StateId holder);

private:
    void declare(const Element& data);
    std::optional<QString> adopt(Field field, const QString& script);
    std::optional<QStringList> script(const QString& text);
    std::optional<QStringList> send(const Element& element, StateId holder);
    void addNote(StateId holder, const QString& text);

    Machine& m_machine;
    LabelReader m_labels;
    QStringList& m_notices;
    QSet<QString> m_names;
    QSet<const Element*> m_declared;
    QHash<QString, QStringList> m_sentEvents; ///< By the id of their send.
    QHash<QString, QString> m_standIns;       ///< By the condition that each input stands for.
};

/// Whether an element only says how another editor draws things.
bool isDrawing(const Element& element);

} // namespace sandtable::scxml
