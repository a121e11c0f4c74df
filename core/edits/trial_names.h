#pragma once

#include "model/document.h"
#include "model/site.h"

/// How tests, sweeps and accepted warnings follow a rename. Each function is called before the rename itself.
namespace sandtable::edits {

/// While one exists, the expressions of tests and sweeps stand among the `never` conditions of the machines in whose
/// terms they are written, and so are rewritten along with them.
class LentExpressions {
public:
    explicit LentExpressions(Document& document);
    ~LentExpressions();
    LentExpressions(const LentExpressions&) = delete;
    LentExpressions& operator=(const LentExpressions&) = delete;

private:
    Document& m_document;
    std::vector<std::pair<int, QString*>> m_lent; ///< With the machine's position.
};

/// The position of the machine that an agent of a test or a sweep runs, or -1.
int machineOfAgent(const Document& document, const QString& scenario, const QString& agent);

void followItem(Document& document, int machine, Item item, const QString& from, const QString& to);
void followPiece(Document& document, int scenario, const QString& from, const QString& to);
void followKind(Document& document, const QString& from, const QString& to);
void followTeam(Document& document, int scenario, const QString& from, const QString& to);
void followScenario(Document& document, const QString& from, const QString& to);

} // namespace sandtable::edits
