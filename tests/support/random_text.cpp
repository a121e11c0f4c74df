#include "support/random_text.h"

#include "expr/syntax.h"

#include <QRegularExpression>

namespace sandtable::test {

bool RandomText::allows(const QString& pattern) const {
    const auto has = [&](const QStringList& parts) {
        return std::ranges::any_of(parts, [&](const QString& part) { return pattern.contains(part); });
    };
    static const QRegularExpression places(R"(\b[PSW]\b|bestFoe)");
    return !has(withheld) && !(m_recipe.isPlain && has({"noise", "hit"})) &&
           !(m_recipe.fitsATable && (has({"chance", "random"}) || pattern.contains(places))) &&
           !(m_recipe.isLinear &&
             has({"N * N", "N / N", "N % N", "random(N", "random(0, bias", "sqrt", "towards", "around"}));
}

QString RandomText::spell(QStringList patterns, int depth) {
    patterns.removeIf([&](const QString& pattern) { return !allows(pattern); });
    const QString pattern = ' ' + anyOf(patterns) + ' ';
    QString result;
    for (int at = 1; at + 1 < pattern.size(); ++at)
        result += pattern[at - 1].isLetter() || pattern[at + 1].isLetter() ? pattern[at] : partFor(pattern[at], depth);
    return result;
}

QString RandomText::partFor(QChar letter, int depth) {
    switch (letter.unicode()) {
    case 'B': return condition(depth - 1);
    case 'N': return amount(depth - 1);
    case 'C': return anyOf<QString>({"0", "1", "2", "3", "0.1", "0.5"});
    case 'M': return anyOf<QString>({"mood", "stance", "calm", "angry", "choose(seen, afraid, mood)"});
    case 'U':
        return spell(sensed({"nearest(G)", "nearest(G)", "weakest(G)", "marked", "boss"}, {"me", "attacker"},
                            {"closestEnemy", "closestEnemy(reach)"}),
                     depth);
    case 'G':
        return spell({"enemies", "enemies(reach)", "enemies(reach)", "enemies(3)", "allies(reach + 1)", "crowd",
                      "below(enemies(reach), 80)", "within(enemies, home, reach)"},
                     depth);
    case 'P': return position(depth - 1);
    case 'S':
        return spell(QStringList{"posts", "posts"} +
                         sensed({"points(\"Rounds\")", "ring(home, reach, 4)"}, {"cover(reach)"}, {}),
                     depth);
    case 'W': return spell({"boss", "boss", "bestFoe(C)", "choose(seen, nobody, boss)"}, depth);
    case '@': return expr::quoted(anyOf(stateNames));
    default: return letter;
    }
}

QStringList RandomText::sensed(const QStringList& ofBoth, const QStringList& ofUnits,
                               const QStringList& ofArmies) const {
    if (m_recipe.controls == Controls::Nothing)
        return {};
    return ofBoth + (m_recipe.controls == Controls::Unit ? ofUnits : ofArmies);
}

QString RandomText::position(int depth) {
    if (depth <= 0 || oneIn(3))
        return spell(QStringList{"goal", "goal", "goal", "mark", "bestPost", "nowhere"} + sensed({"home"}, {}, {}), 0);
    return spell({"offset(P, C, C)", "offset(P, N, N)", "towards(P, P, N)", "around(P, P, N * 50, C)",
                  "around(P, P, -45.5, N)", "beside(P)", "choose(B, P, P)"},
                 depth);
}

QString RandomText::condition(int depth) {
    if (m_recipe.usesTasks && depth >= 0 && oneIn(6))
        return spell(QStringList{"ready", "lucky(C)", "lucky(N / 4)", "(dt > 0.1)", "(P == nowhere)", "(nowhere != P)",
                                 "(W == nobody)", "(W == W)", "(hit.style == M)"} +
                         sensed({"inSight(P, P)", "count(agentsIn(@)) > 1"}, {}, {}),
                     depth);
    if (depth <= 0 || oneIn(3))
        return spell(
            QStringList{"seen", "hurt", "not seen", "flag", "alarm", "chance(0.5)", "inState(@)", "level > 2"} +
                sensed({"count(G) > 0", "count(G) == 0", "isAlive(U)", "distanceTo(U) < 4"},
                       {"canSee(U)", "inRange(U)", "health(U) < maxHealth(U)"},
                       {"isDead", "isWeak", "isVeryWeak", "hasFullStrength", "isNear(home, reach)",
                        "enemiesInArea(anchor, reach)"}),
            0);
    if (m_recipe.isPlain && !oneIn(4))
        return spell({"(B and B)", "(B or B)", "(not B)", "(N < C)", "(N <= C)", "(N > C)", "(N >= C)", "(N == C)",
                      "(N != C)", "(N + C > N)"},
                     depth);
    return spell({"(B and B)", "(B or B)", "(not B)", "(N < N)", "(N <= N)", "(N >= N)", "(N == N)", "(N != N)",
                  "(M == M)", "((B) == (B))", "choose(B, B, B)", "chance(N / 4)", "(label != \"go\")"},
                 depth);
}

QString RandomText::amount(int depth) {
    if (m_recipe.usesTasks && depth >= 0 && oneIn(6))
        return spell(QStringList{"dt", "hit.power", "sqrt(N)", "rise(N)", "flat(N)", "blend(N, N)", "scaled(N, B)",
                                 "xOf(P)", "yOf(P)"} +
                         sensed({"count(S)"}, {"pathLength(P)", "xOf(U)"}, {}),
                     depth);
    if (depth <= 0 || oneIn(3)) {
        if (oneIn(20))
            return "(1e308 * 10)";
        return spell(QStringList{"C", "C", "C", "C", "C", "level", "total", "limit", "stock", "noise.volume", "time"} +
                         QStringList(m_recipe.isPlain && !oneIn(8) ? 0 : 1, "timeInState") +
                         sensed({"count(G)", "count(G)", "distanceTo(U)", "distanceTo(U)", "totalHealth(G)"},
                                {"health", "health(U)", "healthPercent(U)"}, {"leaders", "strength", "range"}),
                     0);
    }
    return spell({"(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "(N * C)", "(N / C)", "(N % C)", "(-N)",
                  "min(N, N)", "max(N, N)", "abs(N)", "floor(N)", "clamp(N, 0, N)", "choose(B, N, N)", "random(N, N)",
                  "(random(0, 3) - random(0, 2))"},
                 depth);
}

QString RandomText::duration() {
    return spell({"0", "0.1", "0.2", "0.25", "0.5", "random(0, 0.4)", "level / 10"}, 0);
}

QString RandomText::task() {
    return spell(QStringList{"work()", "work()", "wave()", "greet()", "log(@, N)", "aim(W)", "walk(P)"} +
                     sensed({}, {"moveTo(P)", "moveTo(P)", "attack(U)"}, {"advance"}),
                 2);
}

QStringList RandomText::statements(int oneInEvery) {
    const QStringList ofTasks{"send(\"jump\")", "send(\"hit\", clamp(N, -9, 9), M)", "mark = P", "walk(P)", "aim(W)"};
    const QStringList patterns = QStringList{"log(@, N)",      "log(@, N)",
                                             "wave()",         "greet()",
                                             "feel(M, B)",     "total = clamp(total + N, -50, 50)",
                                             "flag = B",       "label = choose(B, \"go\", \"stop\")",
                                             "mood = M",       "send(\"noise\", clamp(N, -9, 9), M)",
                                             "send(\"ping\")", "stock = (stock + 1) % 5",
                                             "alarm = B"} +
                                 sensed({"reach = 1", "reach = 20", "reach = (reach + 3) % 8", "marked = U"},
                                        {"attack(U)"}, {"advance", "setStrength(C)"}) +
                                 (m_recipe.usesTasks ? ofTasks : QStringList());
    QStringList lines;
    while (oneIn(oneInEvery) && lines.size() < 3)
        lines << spell(patterns, m_recipe.isLinear ? 2 : 3);
    return lines;
}

} // namespace sandtable::test
