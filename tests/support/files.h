#pragma once

#include "model/document.h"

namespace sandtable::test {

/// A path in the checkout.
QString sourcePath(const QString& relative);
/// A path among other people's files; empty without SANDTABLE_CORPUS, and then the test is to be skipped.
QString corpusPath(const QString& relative);

/// "monster" gives resources/examples/monster.sandtable.
Document example(const QString& name);
/// A machine called M with these keys, written as in a file but without the braces around them.
Machine machineFrom(const QString& keys);

} // namespace sandtable::test
