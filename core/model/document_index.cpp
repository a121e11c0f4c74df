#include "model/document_index.h"

#include "base/lists.h"

namespace sandtable {

const NameIndex& DocumentIndex::machines() const {
    if (!m_machines)
        m_machines.emplace(namesOf(m_document.machines));
    return *m_machines;
}

const Machine* DocumentIndex::machineNamed(const QString& name) const {
    const int position = machines().positionOf(name);
    return position < 0 ? nullptr : &m_document.machines[position];
}

const NameIndex& DocumentIndex::piecesOf(int scenario) const {
    if (m_pieces.empty())
        for (const Scenario& one : m_document.scenarios)
            m_pieces.emplace_back(namesOf(one.pieces));
    return m_pieces[scenario];
}

QList<int> DocumentIndex::scenariosWithPieceRunning(const QString& machine) const {
    if (!m_scenariosByMachine) {
        m_scenariosByMachine.emplace();
        for (int scenario = 0; scenario < m_document.scenarios.size(); ++scenario)
            for (const Piece& piece : m_document.scenarios[scenario].pieces)
                if (QList<int>& scenarios = (*m_scenariosByMachine)[piece.machine]; !scenarios.endsWith(scenario))
                    scenarios << scenario;
    }
    return m_scenariosByMachine->value(machine);
}

} // namespace sandtable
