#pragma once

#include "compiler/problem.h"

/// Whether two versions of a machine behave differently when they are told the same.
namespace sandtable::behaviour {

/// What can be seen of a machine from outside, after its start or one think.
struct Conduct {
    QStringList states; ///< The innermost active ones, and "Hunt for Orc" for a rule with `each`. Sorted.
    QStringList calls;  ///< "Shout("help")", in their order.
    QStringList writes; ///< "alarm = 2", for each shared variable that has changed. Sorted, as are the claims.
    QStringList claims;

    bool operator==(const Conduct&) const = default;
};

/// One version's dry run.
struct Playing {
    Witness inputs;        ///< Without the columns that only the other version knows.
    QList<Conduct> thinks; ///< The start, and then one for each row, up to where the two part.
};

struct Verdict {
    enum class Kind {
        Identical,   ///< They are one program.
        Alike,       ///< Proved, for runs of any length.
        Parts,       ///< Both have been run on `inputs`, and differ at think `thinks`, which is 0 for the start.
        NoneFound,   ///< Within `thinks`.
        NotCompared, ///< For `reason`.
    };

    Kind kind = Kind::NotCompared;
    int machine = noId; ///< Its position in the later version.
    QString name;
    int thinks = 0;
    QString reason;      ///< A sentence on why the search stopped, or why there may be shorter inputs.
    QStringList leftOut; ///< What is not covered, if no difference was found: "other values of its parameters".
    Witness inputs;
    Playing before;
    Playing after;
};

/// As `sandtable diff` prints it in JSON.
QString kindName(Verdict::Kind kind);
/// "They part at think 2."
QString headlineOf(const Verdict& verdict);
/// The sentences that follow that. There may be none.
QStringList remarksOn(const Verdict& verdict);
/// "is in Flee; calls Run()"
QString textOf(const Conduct& conduct);

} // namespace sandtable::behaviour
