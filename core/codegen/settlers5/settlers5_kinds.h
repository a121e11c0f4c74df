#pragma once

#include "model/scenario.h"
#include "vocabulary/vocabulary.h"

#include <QSet>

namespace sandtable::codegen {

/// A document's kinds as troops of The Settlers 5, and which of the game's names an export depends on.
class SettlersKinds {
public:
    explicit SettlersKinds(QList<UnitKind> kinds) : m_kinds(std::move(kinds)) {}

    /// Notes that `order` is given for the kind. Gives why the game cannot do that, or nothing.
    QString use(const QString& name, Word order);
    /// The rows of the script's table of kinds.
    QString rows() const;
    /// The statements that report what is used and that the game lacks.
    QString checks(const QString& prefix) const;

private:
    QList<UnitKind> m_kinds;
    QSet<QString> m_usedByEntity;
    QSet<QString> m_usedByCategory;
};

} // namespace sandtable::codegen
