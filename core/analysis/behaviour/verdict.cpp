#include "analysis/behaviour/verdict.h"

#include "base/tr.h"

namespace sandtable::behaviour {

QString kindName(Verdict::Kind kind) {
    switch (kind) {
    case Verdict::Kind::Identical: return "identical";
    case Verdict::Kind::Alike: return "alike";
    case Verdict::Kind::Parts: return "parts";
    case Verdict::Kind::NoneFound: return "none-found";
    case Verdict::Kind::NotCompared: break;
    }
    return "not-compared";
}

QString headlineOf(const Verdict& verdict) {
    const int thinks = verdict.thinks;
    switch (verdict.kind) {
    case Verdict::Kind::Identical: return Tr::tr("They behave alike: it is the same program.");
    case Verdict::Kind::Alike: return Tr::tr("They behave alike: proved for runs of any length.");
    case Verdict::Kind::Parts:
        return thinks == 0 ? Tr::tr("They part as they start.") : Tr::tr("They part at think %1.").arg(thinks);
    case Verdict::Kind::NoneFound:
        return thinks == 0   ? Tr::tr("Undecided: not even the first think was searched.")
               : thinks == 1 ? Tr::tr("No difference was found in the first think, which is no proof.")
                             : Tr::tr("No difference was found within %1 thinks, which is no proof.").arg(thinks);
    case Verdict::Kind::NotCompared: break;
    }
    return Tr::tr("They cannot be compared.");
}

QStringList remarksOn(const Verdict& verdict) {
    QStringList remarks;
    if (!verdict.reason.isEmpty())
        remarks << verdict.reason;
    if (!verdict.leftOut.isEmpty())
        remarks << Tr::tr("Left out: %1.").arg(verdict.leftOut.join("; "));
    return remarks;
}

QString textOf(const Conduct& conduct) {
    QStringList parts;
    const auto say = [&](const QString& words, const QStringList& things) {
        if (!things.isEmpty())
            parts << words.arg(things.join(", "));
    };
    say(Tr::tr("is in %1"), conduct.states);
    say(Tr::tr("calls %1"), conduct.calls);
    say(Tr::tr("sets %1"), conduct.writes);
    say(Tr::tr("holds %1"), conduct.claims);
    return parts.join("; ");
}

} // namespace sandtable::behaviour
