#pragma once

#include <QString>

namespace sandtable::test {

/// For a _data function: a row for each of other people's files in a folder of the corpus, such as "dot/". The
/// columns are `path`, and what other programs found in the file: `states`, `transitions` and `facts`. Skips the test
/// without SANDTABLE_CORPUS, and fails it if there is no such file. Tests that call this have a file to themselves,
/// since ctest reports a whole file as skipped.
void addCorpusRows(const QString& folder);

} // namespace sandtable::test
