#include "sim/words/words.h"

#include "sim/words/agent_words.h"
#include "sim/words/army_words.h"
#include "sim/words/hero_words.h"
#include "sim/words/place_words.h"
#include "sim/words/unit_words.h"
#include "sim/words/world_words.h"
#include "vocabulary/word_table.h"

namespace sandtable::sim {
namespace {

struct BoundWord {
    Implementation implementation;
    int implementations = 0;
    int rows = 0; ///< In the vocabulary, outside the language itself.
    bool isAction = false;
};

constexpr ByWord<BoundWord> boundWords = [] {
    ByWord<BoundWord> all;
    const std::span<const Implementation> tables[] = {words::ofWorld,  words::ofAgents, words::ofUnits, words::onGrid,
                                                      words::ofHeroes, words::ofArmies, words::ofPlaces};
    for (const auto table : tables)
        for (const Implementation& implementation : table) {
            all[implementation.word].implementation = implementation;
            ++all[implementation.word].implementations;
        }
    word_table::forEachRow([&](const word_table::Row& row, Audience audience) {
        all[row.word].rows += audience != Audience::Language;
        all[row.word].isAction = row.result.type == expr::Base::Nothing;
    });
    return all;
}();

/// A template, so that the compiler's message names the word.
template <Word word>
constexpr bool isBound() {
    constexpr BoundWord bound = boundWords[word];
    static_assert(bound.rows <= 1 && bound.implementations == bound.rows,
                  "A word needs one row in vocabulary/word_table.h and one implementation in sim/words.");
    static_assert(bound.implementations == 0 || bound.implementation.isAction == bound.isAction,
                  "A sensor needs a function of a SensorCall, and an action one of an ActionCall.");
    return true;
}

template <int... numbers>
constexpr bool areBound(std::integer_sequence<int, numbers...> /*all*/) {
    return (isBound<static_cast<Word>(numbers)>() && ...);
}
static_assert(areBound(std::make_integer_sequence<int, mostWords>()));

} // namespace

Value readSensor(Word word, const SensorCall& call) {
    return boundWords[word].implementation.sensor(call);
}

void performAction(Word word, const ActionCall& call) {
    if (descriptorOf(word).audience != Audience::Unit || call.unit().isAlive())
        boundWords[word].implementation.action(call);
}

} // namespace sandtable::sim
