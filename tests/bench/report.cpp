#include "bench/report.h"

#include <QStringList>

#include <cstdio>
#include <utility>

namespace sandtable::bench {

void report(const Target& target, const std::optional<Result>& result) {
    static bool hasHeading = false;
    if (!std::exchange(hasHeading, true))
        std::puts("\n| Work | Result | Beside | Its result | Ratio | At most | |\n|---|---|---|---|---|---|---|");
    const auto [own, peers] = result.value_or(Result());
    const auto text = [](bool isShown, double number) {
        return isShown ? QString::number(number, number < 100 ? 'g' : 'f', number < 100 ? 3 : 0) : QString();
    };
    const bool hasRatio = result && !target.peer.isEmpty();
    const char* verdict = own / peers <= target.most ? "met" : "MISSED";
    const QStringList cells{target.name,
                            text(result.has_value(), own),
                            target.peer,
                            text(hasRatio, peers),
                            text(hasRatio, own / peers),
                            QString::number(target.most),
                            result ? verdict : "skipped"};
    std::printf("| %s |\n", qPrintable(cells.join(" | ")));
    std::fflush(stdout);
}

void require(bool holds, const QString& what) {
    if (!holds)
        qFatal("Not so: %s", qPrintable(what));
}

} // namespace sandtable::bench
