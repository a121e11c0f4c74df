#include "support/random_text.h"

#include "expr/syntax.h"

namespace sandtable::test {

QString RandomText::spell(QStringList patterns, int depth) {
    patterns.removeIf([&](const QString& pattern) {
        const auto has = [&](const QStringList& parts) {
            return std::ranges::any_of(parts, [&](const QString& part) { return pattern.contains(part); });
        };
        return (m_recipe.isPlain && has({"noise"})) || (m_recipe.fitsATable && has({"chance", "random"})) ||
               (m_recipe.isLinear && has({"N * N", "N / N", "N % N", "random(N"}));
    });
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

QString RandomText::condition(int depth) {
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

QStringList RandomText::statements(int oneInEvery) {
    const QStringList patterns = QStringList{"log(@, N)",      "log(@, N)",
                                             "wave()",         "greet()",
                                             "feel(M, B)",     "total = clamp(total + N, -50, 50)",
                                             "flag = B",       "label = choose(B, \"go\", \"stop\")",
                                             "mood = M",       "send(\"noise\", clamp(N, -9, 9), M)",
                                             "send(\"ping\")", "stock = (stock + 1) % 5",
                                             "alarm = B"} +
                                 sensed({"reach = 1", "reach = 20", "reach = (reach + 3) % 8", "marked = U"},
                                        {"attack(U)"}, {"advance", "setStrength(C)"});
    QStringList lines;
    while (oneIn(oneInEvery) && lines.size() < 3)
        lines << spell(patterns, m_recipe.isLinear ? 2 : 3);
    return lines;
}

} // namespace sandtable::test
