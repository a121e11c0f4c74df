#pragma once

#include "cli/call.h"
#include "compiler/problem.h"

#include <nlohmann/json.hpp>

/// What several subcommands print.
namespace sandtable::cli {

using Json = nlohmann::ordered_json;

Json toJson(const QString& text);
Json toJson(const QStringList& texts);
/// Whole numbers have no point.
Json toJson(double number);
Json toJson(const Literal& literal);

void printJson(const Call& call, const Json& json);

/// An object for each row.
Json witnessJson(const Witness& witness);
/// As an indented table of comma-separated values.
void printWitness(const Call& call, const Witness& witness);

/// "monster.sandtable: warning: Monster, Flee: Nothing leads to “Flee”. [unreachable]"
QString problemLine(const QString& file, const Document& document, const Problem& problem);
Json problemsJson(const Document& document, const std::vector<Problem>& problems);
/// Lists the errors that keep a command from its work, and gives the exit status.
int refuse(const Call& call, const Document& document, std::vector<Problem> problems);

/// Says which file was written, and what it lacks.
void reportWritten(const Call& call, const QString& path, const QStringList& notices);

} // namespace sandtable::cli
