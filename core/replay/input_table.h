#pragma once

#include "base/rows.h"
#include "engine/program.h"

namespace sandtable {

/// What one row of a dry run's table gives the machine.
struct InputRow {
    enum class Target { Input, EventValue, Call };
    struct Setting {
        Target target;
        int index;
        Literal value;
    };

    Milliseconds time = 0;
    QStringList events;
    std::optional<double> random; ///< What every draw in this think gives.
    std::vector<Setting> settings;
};

/// Throws Error, with the line, for an unknown column or a cell that does not fit its type.
std::vector<InputRow> readInputTable(const engine::Program& program, const std::vector<Row>& table);

} // namespace sandtable
