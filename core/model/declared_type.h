#pragma once

#include "expr/syntax.h"

namespace sandtable {

/// The type that a declaration states: a base type, an enum by its name, or none.
class DeclaredType {
public:
    DeclaredType(expr::Base base = expr::Base::Unknown) : m_base(base) {}

    /// A name that is no base type's is taken for an enum's, so that a misspelt one is kept. Empty states none.
    static DeclaredType named(const QString& name) {
        DeclaredType type = expr::baseTypeNamed(name);
        if (!type.isGiven() && !name.isEmpty()) {
            type.m_base = expr::Base::Enum;
            type.m_enumName = name;
        }
        return type;
    }

    bool isGiven() const { return m_base != expr::Base::Unknown; }
    expr::Base base() const { return m_base; }
    /// Empty unless base() is Enum. Whether there is such an enum is for the machine's scope to say.
    const QString& enumName() const { return m_enumName; }
    QString name() const { return m_base == expr::Base::Enum ? m_enumName : expr::baseTypeName(m_base); }

    bool operator==(const DeclaredType&) const = default;

private:
    expr::Base m_base;
    QString m_enumName;
};

} // namespace sandtable
