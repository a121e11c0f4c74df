#include "debug/log/entry_reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/lists.h"
#include "base/tr.h"

#include <charconv>

namespace sandtable::logs {
namespace {

using simdjson::dom::element;

const Term thinkTerm{Kind::Think};
const Term placeTerm{Kind::Place, {}, "nn"};

Error misfit(const QString& wanted) {
    return Error(Tr::tr("This line is damaged: %1 is missing, or something else stands in its place.").arg(wanted));
}

/// Whether its values are as many as its kind has, and of the types.
bool isWellFormed(const Term& term) {
    const std::string& types = term.types;
    if (types.size() > limits::arguments + 2 || types.find_first_not_of("bntpugs") != std::string::npos)
        return false;
    switch (term.kind) {
    case Kind::Sensor: return !types.empty();
    case Kind::Locate: return types == "up";
    case Kind::Random: return types == "n";
    case Kind::Holders: return types.size() == 2 && types[1] == 'n';
    case Kind::Previewed: return types.empty();
    case Kind::Change: return types == "tt";
    case Kind::State: return types == "t";
    case Kind::Action:
    case Kind::Order:
    case Kind::Send: return true;
    case Kind::Input:
    case Kind::Shared:
    case Kind::Share:
    case Kind::Set:
    case Kind::Result:
    case Kind::Memory:
    case Kind::Think:
    case Kind::Place: break;
    }
    return types.size() == 1;
}

Value addressOf(const void* data) {
    return {std::bit_cast<std::uintptr_t>(data)};
}

} // namespace

double numberIn(element token) {
    double number = 0;
    std::string_view text;
    if (token.get(number) == simdjson::SUCCESS)
        return number;
    if (token.get(text) != simdjson::SUCCESS)
        throw misfit(Tr::tr("a number"));
    if (text == "Infinity" || text == "-Infinity" || text == "NaN")
        return text == "NaN" ? std::nan("") : text[0] == '-' ? -HUGE_VAL : HUGE_VAL;
    std::int64_t bits = 0;
    const char* end = text.data() + text.size();
    if (text.size() < 2 || text[0] != '#' || std::from_chars(text.data() + 1, end, bits).ptr != end)
        throw misfit(Tr::tr("a number"));
    // One of the many NaNs stands for no answer.
    return std::isnan(std::bit_cast<double>(bits)) ? std::nan("") : std::bit_cast<double>(bits);
}

const Term* EntryReader::termOf(std::string_view spelt) {
    if (const auto known = m_terms.find(std::string(spelt)); known != m_terms.end())
        return known->second;
    const QString whole = QString::fromUtf8(spelt);
    const auto* const kind =
        std::ranges::find_if(kindNames, [&](const char* name) { return whole.section(' ', 0, 0) == name; });
    const Term term{static_cast<Kind>(kind - kindNames.begin()), m_log.things.text(whole.section(' ', 2)),
                    whole.section(' ', 1, 1).toStdString()};
    if (kind == kindNames.end() || !isWellFormed(term))
        throw Error(Tr::tr("This line is damaged: “%1” is no word of a log.").arg(whole.left(60)));
    return m_terms[std::string(spelt)] = &m_log.terms.emplace_back(term);
}

element EntryReader::next() {
    if (m_at == m_end)
        throw misfit(Tr::tr("a value"));
    const element token = *m_at;
    ++m_at;
    return token;
}

const Term* EntryReader::nextTerm(const Terms& terms, const Step& step) {
    const element token = next();
    if (std::string_view spelt; step.isSnapshot() && token.get(spelt) == simdjson::SUCCESS)
        return termOf(spelt);
    double number = 0;
    if (token.get(number) != simdjson::SUCCESS || number < -2 || number >= countOf(terms))
        throw misfit(Tr::tr("the number of a word"));
    return number >= 0 ? terms[static_cast<std::size_t>(number)] : number == -1 ? &thinkTerm : &placeTerm;
}

Value EntryReader::text(std::string_view utf8) {
    const auto [known, isNew] = m_texts.try_emplace(std::string(utf8));
    return isNew ? known->second = m_log.things.text(QString::fromUtf8(utf8)) : known->second;
}

Value EntryReader::unit(element token) {
    if (token.is_null())
        return {};
    std::string_view name;
    if (token.get(name) != simdjson::SUCCESS) {
        // Past 2^53 a double cannot tell whole numbers apart.
        const double number = numberIn(token);
        return m_log.things.named(std::abs(number) < 9e15 ? Literal(number)
                                                          : QString::fromStdString(simdjson::minify(token)));
    }
    const auto [known, isNew] = m_units.try_emplace(std::string(name));
    return isNew ? known->second = m_log.things.named(QString::fromUtf8(name)) : known->second;
}

Value EntryReader::position(element first) {
    const element second = next();
    if (second.is_null())
        return unit(first);
    const QPointF place(numberIn(first), numberIn(second));
    return std::isnan(place.x()) || std::isnan(place.y()) ? m_log.things.named(QString("NaN")) : m_log.things.at(place);
}

Value EntryReader::list(char letter) {
    m_members.assign(1, {});
    for (element token = next(); !token.is_null(); token = next())
        m_members.push_back(letter == 'g' ? unit(token) : position(token));
    m_members[0] = Value::ofIndex(countOf(m_members) - 1);
    return m_members.size() == 1 ? Value() : addressOf(kept(m_members));
}

/// A game in Lua or JavaScript may leave any value out.
Value EntryReader::nextValue(char letter) {
    if (letter == 'g' || letter == 's')
        return list(letter);
    const element token = next();
    if (letter == 'p')
        return position(token);
    if (letter == 'u' || token.is_null())
        return unit(token);
    if (letter == 'n')
        return Value::ofNumber(numberIn(token));
    if (bool truth = false; letter == 'b' && token.get(truth) == simdjson::SUCCESS)
        return Value::ofTruth(truth);
    if (std::string_view utf8; letter == 't' && token.get(utf8) == simdjson::SUCCESS)
        return text(utf8);
    throw misfit(letter == 'b' ? Tr::tr("true or false") : Tr::tr("a text"));
}

void EntryReader::notePlace(QPointF place) {
    constexpr double furthest = 1e12;
    if (!(place.manhattanLength() < furthest))
        throw misfit(Tr::tr("a place"));
    const QRectF known = m_log.bounds.value_or(QRectF(place, place));
    m_log.bounds = QRectF(QPointF(std::min(known.left(), place.x()), std::min(known.top(), place.y())),
                          QPointF(std::max(known.right(), place.x()), std::max(known.bottom(), place.y())));
}

const Value* EntryReader::kept(std::span<const Value> values) {
    if (values.empty())
        return nullptr;
    auto* first = static_cast<Value*>(m_log.values.allocate(values.size_bytes(), alignof(Value)));
    std::ranges::uninitialized_copy(values, std::span(first, values.size()));
    return first;
}

void EntryReader::read(simdjson::dom::array list, const Terms& terms, Step& step) {
    m_values.clear();
    for (m_at = list.begin(), m_end = list.end(); m_at != m_end;) {
        const Term* term = nextTerm(terms, step);
        m_values.push_back(addressOf(term));
        for (const char letter : term->types)
            m_values.push_back(nextValue(letter));
        if (term == &placeTerm)
            notePlace({m_values[m_values.size() - 2].number(), m_values.back().number()});
    }
    step.entries = kept(m_values);
    step.size = countOf(m_values);
}

} // namespace sandtable::logs
