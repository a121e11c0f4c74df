#pragma once

#include "compiler/compile.h"

namespace sandtable::behaviour {

/// One version of a machine, with its inner machines written out.
struct Side {
    Machine machine; ///< Without previews, which play no part in a dry run.
    DocumentNames names;
    std::shared_ptr<const engine::Program> program; ///< To be run.
    std::shared_ptr<const engine::Program> probed;  ///< For the solver. The two sides' have the same texts.
    QStringList stateNames;                         ///< By position. Those that correspond have the same.
    std::vector<int> assumptions;                   ///< Those that count, in the code of `probed`.
    bool keepsStrength = true;
};

/// Two versions of a machine, in which one thing has one name.
class Versions {
public:
    Versions(const Document& earlier, const Machine& earlierMachine, const Document& later,
             const Machine& laterMachine);

    /// But for the order of declarations, and those that nothing uses. False if either has errors.
    bool areIdentical() const;
    bool followGameRules() const;
    /// Makes them ready to be searched, or else says in a sentence why they cannot be compared.
    QString prepare();

    /// What has changed, but cannot show in a dry run.
    QStringList unseenChanges() const;
    /// What only has one value in a comparison, though a run on a map may give it others.
    QStringList takenAsGiven() const;

    Side before;
    Side after;

private:
    QString m_errors;
    std::shared_ptr<const engine::Program> m_wholeBefore; ///< With its previews, as is the next.
    std::shared_ptr<const engine::Program> m_wholeAfter;
};

} // namespace sandtable::behaviour
