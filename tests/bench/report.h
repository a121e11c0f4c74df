#pragma once

#include <QString>

#include <optional>

namespace sandtable::bench {

/// That `name` divided by `peer` is at most this. Without a peer, it is `name` itself.
struct Target {
    QString name;
    QString peer;
    double most = 0;
};

struct Result {
    double own = 0;
    double peers = 1;
};

/// Prints a row of a Markdown table, and before the first one its heading. Without a result, it was skipped.
void report(const Target& target, const std::optional<Result>& result);

/// Ends the program unless the two sides of a comparison agree.
void require(bool holds, const QString& what);

} // namespace sandtable::bench
