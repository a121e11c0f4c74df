#pragma once

#include "base/rows.h"
#include "base/stream.h"
#include "compiler/program.h"

namespace sandtable {

/// What one row of a dry run's table gives the machine.
struct InputRow {
    enum class Target { Input, EventValue, Call, Sensor, HeldAsWritten, HeldByValue };
    struct Setting {
        Target target;
        int index;     ///< For a sensor its Word. `none` for a call that the machine does not write this way.
        Literal value; ///< A group is spelt by groupText().
        QString key;   ///< For a call whose arguments are given as values: its callKey(). For holders: the claim.
    };

    Milliseconds time = 0;
    QStringList events;
    std::optional<double> random; ///< What every draw in this think gives.
    std::vector<Setting> settings;
};

/// A state's claim, as the heading `held(CLAIM)` has it.
QString claimAsWritten(const engine::Program& program, int state);
/// As an inner machine itself writes it: `door` for `Phase 2/door`.
QString withoutQualifiers(QString source);

struct InputTable {
    Stream<InputRow> rows;
    QStringList notices; ///< Of the columns that it passes over.
};

/// Goes through the whole table now, but keeps none of it. Throws Error, with the line, for a misspelt column or a cell
/// that does not fit its type.
InputTable readInputTable(const engine::Program& program, const Stream<Row>& table);

} // namespace sandtable
