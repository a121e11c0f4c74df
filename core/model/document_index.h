#pragma once

#include "base/name_index.h"
#include "model/document.h"

#include <optional>

namespace sandtable {

/// For work on one machine or piece after another, which would else go through the whole document for each. It indexes
/// what it is asked about, so it is for one thread at a time. The document must outlast it, unchanged.
class DocumentIndex {
public:
    explicit DocumentIndex(const Document& document) : m_document(document), m_given(namesGivenBy(document)) {}

    const Document& document() const { return m_document; }
    const DocumentNames& givenNames() const { return m_given; }
    const NameIndex& machines() const;
    /// The first of that name, or null.
    const Machine* machineNamed(const QString& name) const;
    /// Scenarios are known by their positions.
    const NameIndex& piecesOf(int scenario) const;
    QList<int> scenariosWithPieceRunning(const QString& machine) const;

private:
    const Document& m_document;
    DocumentNames m_given;
    mutable std::optional<NameIndex> m_machines;
    mutable std::vector<NameIndex> m_pieces;
    mutable std::optional<QHash<QString, QList<int>>> m_scenariosByMachine;
};

} // namespace sandtable
