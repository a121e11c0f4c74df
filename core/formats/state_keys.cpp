#include "formats/state_keys.h"

#include "model/keywords.h"

namespace sandtable {

QList<std::pair<QString, QString>> taskKeysOf(const State& state) {
    QList<std::pair<QString, QString>> keys;
    for (const ExpressionKey& expression : taskExpressionKeys)
        keys.emplace_back(expression.key, state.*expression.member);
    keys.emplace_back("claimScope", state.claimScope == ClaimScope::Team ? QString() : keywordFor(state.claimScope));
    keys.emplace_back("resume", state.resume ? "true" : "");
    keys.emplace_back("failure", state.failure ? "true" : "");
    return keys;
}

void setTaskKey(State& state, const QString& key, const QString& value) {
    for (const ExpressionKey& expression : taskExpressionKeys)
        if (key == expression.key)
            state.*expression.member = value;
    if (key == "claimScope")
        state.claimScope = enumeratorNamed<ClaimScope>(value).value_or(ClaimScope::Team);
    else if (key == "resume")
        state.resume = value == "true";
    else if (key == "failure")
        state.failure = value == "true";
}

} // namespace sandtable
