#pragma once

#include "codegen/interface/module.h"

namespace sandtable::codegen {

/// A value that passes between a machine and its host. Units and armies are numbers from 1, and unset if missing.
struct TapeValue {
    Type type;
    Literal value;
    QList<int> members; ///< Of a group, or the numbers of spots.
};

/// A line of a tape. The calls that a start or a think makes come before it, and what it leaves behind after it.
struct TapeRow {
    /// "know": an answer that holds throughout; name, arguments, answer.
    /// "ask": a call that is answered once, in any order; name, arguments, answer.
    /// "draw": the next random number; name, answer.  "do": the next action; name, arguments.
    /// "send": an event; name, values.  "start".  "think": seconds.  "reload": save, and go on with a loaded copy.
    /// The machine that was saved keeps its claims, as a rival.  "retire": all rivals are gone.
    /// "active": the innermost states.  "variable": a name, and its value.
    QString kind;
    std::vector<TapeValue> values;
};

using Tape = std::vector<TapeRow>;

/// What one think of a recording is given. Whatever else the machine asks for is answered at random.
struct Cue {
    Milliseconds time = 0;
    QStringList events;
    QHash<QString, Literal> inputs;
};

/// Cues with uneven times and random events.
std::vector<Cue> randomCues(const engine::Program& program, int thinks, int seed);

/// Runs the engine and writes down all that an export has to reproduce. The start is at time 0.
Tape record(const engine::Program& program, const std::vector<Cue>& cues, int seed, const Style& style = {});

using TapeSpelling = std::function<QString(const TapeValue&)>;

/// "1, 3" for a group. `spell` is for spots.
QString memberList(const TapeValue& list, const TapeSpelling& spell);
/// The spelling of a number that is not finite; nothing for any other value.
std::optional<QString> unusualNumber(const TapeValue& value, const QString& infinity, const QString& notANumber);
/// What a self-test says about itself, up to how it is run.
QString selfTestBanner(const Module& module);
/// Each row as `open`, its values, `close`.
QString tapeCode(const Tape& tape, const QString& open, const QString& close, const TapeSpelling& print);

} // namespace sandtable::codegen
