#pragma once

#include "base/limits.h"
#include "base/text.h"
#include "base/tr.h"

#include "expr/syntax.h"
#include <QPointF>

/// The wording that a run and a dry run have in common.
namespace sandtable::sim {

inline QString roundedText(double number) {
    return std::isinf(number) ? (number > 0 ? "∞" : "−∞") : numberText(std::round(number * 100) / 100);
}

inline QString positionText(QPointF position) {
    return roundedText(position.x()) + ", " + roundedText(position.y());
}

inline QString missingText(expr::Base type) {
    return type == expr::Base::Position ? Tr::tr("nowhere")
           : type == expr::Base::Unit   ? Tr::tr("nobody")
                                        : Tr::tr("no army");
}

inline QString listText(int length, expr::Base type) {
    return (type == expr::Base::Group ? Tr::tr("group of %1") : Tr::tr("%1 spots")).arg(length);
}

inline QString unusedEventLine(const QString& event) {
    return Tr::tr("Nothing used the event “%1”.").arg(event);
}

inline QString repeatedEventLine(const QString& event, int times) {
    return Tr::tr("The event “%1” came %2 times in one think, and counts once.").arg(event, QString::number(times));
}

inline QString overflowedEventLine(const QString& event) {
    return Tr::tr("The event “%1” was dropped, as %2 were waiting already.").arg(event).arg(limits::keptEvents);
}

inline QString undefinedArithmeticLine() {
    return Tr::tr("Divided by zero, or did other arithmetic that has no answer, which gives 0.");
}

} // namespace sandtable::sim
