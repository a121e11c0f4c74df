#include "vocabulary/word_table.h"

#include <stdexcept>

namespace sandtable {
namespace {

constexpr bool sensorsOfGroupsSayWhatTheyDo() {
    bool agree = true;
    word_table::forEachRow([&](const word_table::Row& row, Audience /*audience*/) {
        agree = agree && (row.parameters[0].type == expr::Base::Group && row.result.type != expr::Base::Nothing) ==
                             (row.result.overGroup != OverGroup::None);
    });
    return agree;
}
static_assert(sensorsOfGroupsSayWhatTheyDo(), "Dry runs and proofs need the OverGroup of a sensor that takes a group.");

expr::Parameter parameterFrom(const word_table::Parameter& row) {
    expr::Parameter parameter{
        row.name, {row.type, row.type == expr::Base::Enum ? kindEnum : -1}, row.optional, row.refers};
    for (const expr::Base other : row.alsoAccepts)
        if (other != expr::Base::Unknown)
            parameter.alsoAccepts.push_back(other);
    return parameter;
}

} // namespace

const std::vector<Descriptor>& vocabulary() {
    static const std::vector<Descriptor> words = [] {
        std::vector<Descriptor> all;
        word_table::forEachRow([&](const word_table::Row& row, Audience audience) {
            const auto& [type, answer, overGroup, ofMembers] = row.result;
            all.push_back({row.word, audience, row.name, type, {}, row.help, answer, overGroup, ofMembers});
            for (const word_table::Parameter& parameter : row.parameters)
                if (parameter.name)
                    all.back().parameters.push_back(parameterFrom(parameter));
        });
        return all;
    }();
    return words;
}

const Descriptor& descriptorOf(Word word) {
    static const ByWord<const Descriptor*> byWord = [] {
        ByWord<const Descriptor*> all;
        for (const Descriptor& descriptor : vocabulary())
            all[descriptor.word] = &descriptor;
        return all;
    }();
    if (!byWord[word])
        throw std::logic_error("A Word has no row in vocabulary/word_table.h.");
    return *byWord[word];
}

} // namespace sandtable
