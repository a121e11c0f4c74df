// Comparing and merging versions of a large machine and of one a tenth of its size.

#include "bench/growth.h"

#include "diff/changes.h"
#include "diff/merge.h"
#include "formats/sandtable/document_file.h"

namespace sandtable::bench {
namespace {

/// Versions come from files, where ids tell nothing.
Document versionOf(const Document& document, const QByteArray& text, const QByteArray& replacement) {
    return readDocument(writeDocument(document).replace(text, replacement));
}

Work comparing(int states, const QByteArray& text, const QByteArray& replacement) {
    const Document before{{gridChart(states)}};
    return [=, after = versionOf(before, text, replacement)] {
        require(!diff::Difference(before, after).changes().isEmpty(), "the change is found");
    };
}

Work merging(int states) {
    const Document base{{gridChart(states)}};
    return [=, ours = versionOf(base, "\"State 5\"", "\"Five\""), theirs = versionOf(base, "level1", "speed")] {
        require(diff::merge(base, ours, theirs).conflicts.empty(), "the merge is clean");
    };
}

void atTwoSizes(const QString& what, const std::function<Work(int states)>& prepare) {
    tenTimes("versions: " + what + ", %1 states", 2000, prepare);
}

} // namespace

void addVersions() {
    atTwoSizes("finding one rename", [](int states) { return comparing(states, "\"State 5\"", "\"Five\""); });
    atTwoSizes("finding that every state is renamed", [](int states) { return comparing(states, "State ", "Node"); });
    atTwoSizes("merging two renames", merging);
}

} // namespace sandtable::bench
