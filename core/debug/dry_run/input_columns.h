#pragma once

#include "debug/dry_run/call_headings.h"
#include "debug/dry_run/input_table.h"

/// What the headings of a table of inputs mean to a machine.
namespace sandtable {

struct InputColumn {
    enum class Role { Blank, Unknown, Time, Event, OneEvent, Random, Value };

    QString heading;
    Role role = Role::Value;
    InputRow::Target target = InputRow::Target::Input;
    int index = engine::none;
    expr::Type type;
    debug::CallHeading call;
};

QStringList knownHeadings(const engine::Program& program);
std::optional<InputColumn> columnFor(const engine::Program& program, const QString& heading);
/// Throws Error for a column that is there twice, or that is unknown but was probably meant for the machine.
std::vector<InputColumn> readHeadings(const engine::Program& program, const Row& row);

} // namespace sandtable
