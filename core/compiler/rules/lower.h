#pragma once

#include "compiler/ir/ir.h"

/// The one lowering. This folder holds the rules of docs/how-machines-run.md, and nothing else knows them:
/// think.cpp has the four phases of a think, and leads to the rest.
namespace sandtable::ir {

enum class Marks {
    None,
    Log,     ///< What happened.
    Reasons, ///< Also what was considered.
};

/// Whether an input's or action's preview stands in for it.
enum class Previews {
    Never,
    Always,
    IfTheHostSays,
    AfterTheHost, ///< The same, but an action is two Acts: one that calls the host, and one that gives what it said.
};

struct Options {
    Marks marks = Marks::None;
    Previews previews = Previews::Never;
    /// An edit during a run starts a changed `after` afresh, so even a constant one has to be kept.
    bool isEditable = false;
};

/// What a state that is active when an agent is carried over does about an inside that it has gained.
enum class Gained {
    IsEntered,    ///< As ever, with its `enter`. For saved games.
    IsSetQuietly, ///< Nothing runs, and a priority state is in its last rule. For edits during a run.
    /// Complete takes whether this is a reload, and so an edit, or else a saved game. Before a reload the old version's
    /// Abandon runs, which has a Mark::IsKept for each part that may have changed.
    Depends,
};

/// Besides Start and Think, which are always there.
struct Extras {
    bool force = false;              ///< Force fires a transition, whatever it waits for.
    std::optional<Gained> carryOver; ///< Revive and Complete let an agent of an earlier version of the machine go on.
    bool changeState = false;        ///< The State pattern's, which transitions between siblings then call.
    bool retire = false;             ///< Retire, if the machine has claims.
    bool post = false;               ///< Post, for each event with `keep`.
    bool marksTasks = false;         ///< TaskBegins and TaskBegan, also where there are no other marks.
    bool marksChanges = false;       ///< The same for Entered and Left, of the innermost states.
};

/// Is told roughly how many bytes each function takes. It may throw, to end the lowering.
using Growth = std::function<void(std::size_t bytes)>;

/// The program must be free of errors. Under `scxml` rules there is no Think, but the steps that it is made of.
Module lower(const Program& program, Options options, Extras extras = {}, const Growth& grown = {});

/// Is given each function after those that it calls, with its number, and how many variables there are so far.
using Consumer = std::function<void(int index, const Function& function, int variables)>;

/// As lower(), but it keeps no function. So it needs little memory beyond the largest one.
void lowerInTurn(const Program& program, Options options, Extras extras, const Consumer& consume);

/// Whose names an expression that is watched can use, besides the machine's. One of the two at most.
struct Frame {
    int competing = none; ///< A rule; Watch takes the member for which it competes.
    int function = none;  ///< In Program::functions; Watch takes its arguments, and then a query's member.
};

/// Watch gives the expression's value.
Module lowerWatch(const Program& program, Options options, const engine::Instruction& expression, Frame frame = {});

} // namespace sandtable::ir
