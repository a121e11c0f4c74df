#pragma once

#include "document/open_document.h"
#include "widgets/sheet.h"

namespace sandtable::ui {

using RuleList = std::function<QList<StateId>()>;
/// The message about a site, or nothing.
using ProblemAt = std::function<QString(Item, Field)>;

/// The rules and steps of a machine. Siblings stand together, in their order.
QList<StateId> rulesAndStepsOf(const Machine& machine);

std::vector<Column> ruleColumns(OpenDocument& document, const RuleList& listed, const ProblemAt& problemAt);
Rows ruleRows(OpenDocument& document, const RuleList& listed);

} // namespace sandtable::ui
