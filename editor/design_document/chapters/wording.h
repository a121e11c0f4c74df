#pragma once

#include "design_document/page.h"
#include "expr/syntax.h"

namespace sandtable::design {

/// Says a machine's conditions and statements in words. The designer's names and calculations stay as they are written,
/// and so does whatever does not parse.
class Wording {
public:
    Wording(const Page& page, int machine);

    /// "OwnHealth is below 25"
    Html condition(const QString& source) const;
    /// "the nearest of the enemies nearby"
    Html value(const QString& source) const;
    /// What follows "it": "does Growl and adds 1 to hits".
    Html statements(const QStringList& sources) const;
    /// "2 s", or "a random 1 to 3 s".
    Html duration(const QString& source) const;
    /// A link, if the machine has a state of that name.
    Html stateNamed(const QString& name) const;

private:
    Html say(const expr::Node& node, bool isDenied, bool isNested) const;
    Html sayJunction(const expr::Node& node, bool isDenied, bool isNested) const;
    Html sayComparison(const expr::Node& node, bool isDenied) const;
    Html sayValue(const expr::Node& node) const;
    /// Nothing unless it is a built-in word that has a phrase.
    Html sayWord(const expr::Node& node, bool isDenied = false) const;
    Html sayAssignment(const expr::Node& variable, const expr::Node& value) const;
    Html sayStatement(const expr::Node& node) const;
    /// Whether it is that built-in word with so many arguments, and not something of the same name that hides it.
    bool isWord(const expr::Node& node, const char* name, std::size_t arguments) const;

    const Page& m_page;
    int m_machine;
    QSet<QString> m_declared;
    QHash<QString, StateId> m_states;
};

} // namespace sandtable::design
