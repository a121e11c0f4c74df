#pragma once

#include "diff/pairing/matching.h"

/// Versions are given the same names before they are compared or merged. Then a use that only follows a rename is no
/// difference, and a new use of an old name follows it too.
namespace sandtable::diff {

/// A version that was made from a base.
struct Descendant {
    Version version;
    QHash<edits::Symbol, edits::Symbol> origins; ///< What each of its symbols was in the base, if it was there.
};

Descendant descendantOf(const Version& base, const Version& version);

struct CommonNaming {
    QList<Version> versions;  ///< The base, and then each descendant.
    bool hasDisputes = false; ///< If not, the order of the descendants does not matter.
};

/// Gives each thing one name in all versions. Where they disagree, or two things would have the same name, an earlier
/// descendant wins.
CommonNaming withCommonNames(const Version& base, const QList<Descendant>& descendants);

/// Within a scope, no two things with the same one may have the same name.
QString namespaceOf(const Tree& tree, int node);

/// `name`, or else that with a number, in a form that suits wherever `name` does.
QString numberedName(const QString& name, const std::function<bool(const QString&)>& isTaken);

} // namespace sandtable::diff
