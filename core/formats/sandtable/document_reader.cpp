#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/sandtable/document_file.h"
#include "formats/sandtable/json_scan.h"
#include "formats/sandtable/records.h"
#include "model/keys.h"
#include "model/tile_rows.h"

#include <span>

namespace sandtable {
namespace {

/// Lets texts that repeat, such as the names of targets, share their characters.
class RecentTexts {
public:
    QString of(std::string_view utf8) {
        auto& [bytes, text] = m_recent[std::hash<std::string_view>()(utf8) % m_recent.size()];
        if (bytes != utf8 || text.isNull()) {
            bytes = utf8;
            text = QString::fromUtf8(utf8);
        }
        return text;
    }

private:
    std::vector<std::pair<std::string_view, QString>> m_recent{4096};
};

class Reader {
    using Json = JsonValue;
    using Kind = JsonValue::Kind;

public:
    /// Checking is for text that is in no file yet, and whose record is not wanted.
    enum class Purpose { Opening, Checking };

    Reader(const QByteArray& utf8, Purpose purpose) : m_text(utf8), m_json(parseJson(utf8)), m_purpose(purpose) {}

    records::FileRecord file() {
        const Json& json = m_json.root();
        if (!json.find("sandtable"))
            fail(Tr::tr("This is not a Sandtable document: it has no “sandtable” key with the format's version."));
        const Json& version = *json.find("sandtable");
        m_path = {"sandtable"};
        if (version.is(Kind::Number) && version.number() > records::formatVersion)
            fail(Tr::tr("The file has format version %1, from a newer Sandtable. This one reads version %2.")
                     .arg(numberText(version.number()), QString::number(records::formatVersion)));
        expect(version.is(Kind::Number) && version.number() == records::formatVersion,
               Tr::tr("the format's version, %1").arg(records::formatVersion));
        m_path.clear();
        if (packedCellsIn(json) > records::mostPackedCells)
            fail(Tr::tr("The maps have more packed cells than the limit of %1.").arg(records::mostPackedCells));
        records::FileRecord record;
        read(json, record);
        return record;
    }

    template <class T>
    void operator()(const char* key, T& value) {
        member(key, [&](const Json& json) { read(json, value); });
    }

    template <class T>
    void required(const char* key, T& value) {
        require(key);
        (*this)(key, value);
    }

    template <class T>
    void bounded(const char* key, T& value, double low, double high) {
        member(key, [&](const Json& json) {
            read(json, value);
            if (value < low || value > high)
                expect(false, Tr::tr("a number from %1 to %2").arg(numberText(low), numberText(high)));
        });
    }

    void expression(const char* key, QString& source) {
        member(key, [&](const Json& json) {
            Literal literal;
            if (!json.isPrimitive())
                expect(false, Tr::tr("an expression in quotes, or a number"));
            read(json, literal);
            source = literalText(literal);
        });
    }

    void rows(QStringList& rows, records::Cells cells) {
        const bool isPacked = object().find("packedRows") != nullptr;
        if (isPacked && object().find("rows"))
            fail(Tr::tr("There can be “rows” or “packedRows”, but not both."));
        cells == records::Cells::Symbols && !isPacked ? required("rows", rows) : (*this)("rows", rows);
        std::vector<records::Band> bands;
        (*this)("packedRows", bands);
        // No tile can be wrong, and unpacking them is slow.
        if (m_purpose == Purpose::Checking && cells == records::Cells::Tiles)
            return;
        if (cells == records::Cells::Tiles)
            std::ranges::transform(rows, rows.begin(), tileRowFromText);
        for (int index = 0; index < countOf(bands); ++index) {
            try {
                rows += records::unpackRows(bands[index], cells);
                if (rows.size() > limits::mapSide)
                    throw Error(mapTooLarge());
            } catch (const Error& error) {
                m_path << "packedRows" << QString::number(index);
                fail(error.cause);
            }
        }
    }

private:
    const Json& object() const { return *m_records.back(); }

    static bool has(const Json& record, const char* key) {
        const Json* value = record.find(key);
        return value && !value->is(Kind::Null);
    }

    void require(const char* key) const {
        if (!has(object(), key))
            fail(Tr::tr("The key “%1” is missing.").arg(key));
    }

    static QString mapTooLarge() {
        return Tr::tr("The map is larger than the limit of %1 × %1 cells.").arg(limits::mapSide);
    }

    /// Ahead of unpacking any, so that too many are refused at once. A band in error is named when it is reached.
    static qint64 packedCellsIn(const Json& json) {
        if (const Json* cells = json.find("cells"); cells && cells->is(Kind::Text))
            return records::cellCountOf(QString::fromUtf8(cells->text()));
        qint64 cells = 0;
        for (const Json& part : json)
            cells += packedCellsIn(part);
        return cells;
    }

    [[noreturn]] void fail(const QString& cause) const {
        if (m_purpose == Purpose::Opening)
            throw Error(cause, lineOfPath(m_text, m_path));
        QStringList names;
        for (const Json* record : m_records)
            for (const char* key : {"name", "machine", "state"})
                if (const Json* name = record->find(key); name && name->is(Kind::Text)) {
                    names << QString::fromUtf8(name->text());
                    break;
                }
        throw Error(names.isEmpty() ? cause : Tr::tr("%1: %2").arg(names.join(", "), cause));
    }

    void expect(bool satisfied, const QString& wanted) const {
        if (satisfied)
            return;
        const bool inList = m_path.size() > 1 && !m_path.last().isEmpty() && m_path.last().front().isDigit();
        fail(inList ? Tr::tr("Each entry of “%1” must be %2.").arg(m_path[m_path.size() - 2], wanted)
                    : Tr::tr("“%1” must be %2.").arg(m_path.last(), wanted));
    }

    template <class Read>
    void member(const char* key, const Read& readValue) {
        m_known.push_back(key);
        const Json* found = object().find(key);
        if (!found || found->is(Kind::Null))
            return;
        m_path << key;
        readValue(*found);
        m_path.removeLast();
    }

    void read(const Json& json, QString& text) {
        if (!json.is(Kind::Text))
            expect(false, Tr::tr("a text in quotes"));
        text = m_recent.of(json.text());
    }

    void read(const Json& json, DeclaredType& type) {
        QString name;
        read(json, name);
        type = DeclaredType::named(name);
    }

    void read(const Json& json, bool& truth) {
        expect(json.is(Kind::Truth), Tr::tr("true or false"));
        truth = json.truth();
    }

    void read(const Json& json, double& number) {
        if (!json.is(Kind::Number))
            expect(false, Tr::tr("a number"));
        number = json.number();
    }

    void read(const Json& json, int& whole) {
        double number = 0;
        read(json, number);
        expect(number == std::floor(number) && std::abs(number) <= std::numeric_limits<int>::max(),
               Tr::tr("a whole number"));
        whole = static_cast<int>(number);
    }

    void read(const Json& json, QPointF& point) {
        std::vector<double> numbers;
        for (const Json& part : json)
            if (part.is(Kind::Number) && numbers.size() < 2)
                numbers.push_back(part.number());
        if (!json.is(Kind::List) || json.count() != 2 || numbers.size() != 2)
            expect(false, Tr::tr("a position, such as [4, 2.5]"));
        point = {numbers[0], numbers[1]};
        if (std::max(std::abs(point.x()), std::abs(point.y())) > largestCoordinate)
            expect(false, Tr::tr("a position with numbers from -%1 to %1").arg(largestCoordinate, 0, 'f', 0));
    }

    void read(const Json& json, std::optional<QPointF>& point) { read(json, point.emplace()); }

    void read(const Json& json, Literal& literal) {
        if (json.is(Kind::Truth))
            literal = json.truth();
        else if (json.is(Kind::Number))
            literal = json.number();
        else if (json.is(Kind::Text))
            read(json, literal.emplace<QString>());
        else if (!json.is(Kind::Null))
            read(json, literal.emplace<QPointF>());
    }

    template <class E>
        requires std::is_enum_v<E>
    void read(const Json& json, E& value) {
        QString word;
        read(json, word);
        const QStringList words = keywordsOf<E>();
        const std::optional<E> named = enumeratorNamed<E>(word);
        if (!named)
            fail(Tr::tr("“%1” is not one of: %2.").arg(word, words.join(", ")) + didYouMean(word, words));
        value = *named;
    }

    template <records::List L>
    void read(const Json& json, L& list) {
        list.clear();
        readEntries(json, [&](const Json& entry) { read(entry, list.emplace_back()); });
    }

    template <records::ListInMachine L>
    void read(const Json& json, L& list) {
        readEntries(json, [&](const Json& entry) {
            const auto fill = [&](typename L::value_type& record) { read(entry, record); };
            if (m_purpose == Purpose::Opening)
                return list.append(fill);
            typename L::value_type dropped;
            fill(dropped);
        });
    }

    template <class Read>
    void readEntries(const Json& json, const Read& readEntry) {
        if (!json.is(Kind::List))
            expect(false, Tr::tr("a list in [ ]"));
        int index = 0;
        for (const Json& entry : json) {
            m_path << QString::number(index++);
            readEntry(entry);
            m_path.removeLast();
        }
    }

    template <records::Dictionary D>
    void read(const Json& json, D& dictionary) {
        expect(json.is(Kind::Object), Tr::tr("an object in { }"));
        for (const Json& entry : json) {
            m_path << QString::fromUtf8(entry.key());
            read(entry, dictionary[m_path.last()]);
            m_path.removeLast();
        }
    }

    template <class R>
    void read(const Json& json, R& record) {
        if (!json.is(Kind::Object))
            expect(false, Tr::tr("an object in { }"));
        m_records.push_back(&json);
        if constexpr (std::is_same_v<R, Scenario>)
            m_isOnMap = has(json, "map");
        const std::size_t outerKeys = m_known.size();
        records::fields(*this, record);
        refuseUnknownKeys(json, std::span(m_known).subspan(outerKeys));
        m_known.resize(outerKeys);
        validate(record);
        m_records.pop_back();
    }

    /// A misspelt key would otherwise change how the machine runs, and vanish with the next save.
    void refuseUnknownKeys(const Json& json, std::span<const char* const> known) {
        for (const Json& entry : json) {
            if (std::ranges::find(known, entry.key()) != known.end())
                continue;
            const QString key = QString::fromUtf8(entry.key());
            m_path << key;
            fail(Tr::tr("The key “%1” has no meaning here.").arg(key) +
                 didYouMean(key, QStringList(known.begin(), known.end())));
        }
    }

    template <class R>
    void validate(const R& /*record*/) {}

    void validate(const records::StateRecord& /*state*/) {
        if (++m_states > limits::states)
            fail(Tr::tr("The machine has more states than the limit of %1.").arg(limits::states));
        if (m_path.count("states") > limits::stateLevels)
            fail(Tr::tr("States are nested deeper than the limit of %1 levels.").arg(limits::stateLevels));
    }

    void validate(const records::MachineRecord& /*machine*/) { m_states = 0; }

    void validate(const Declaration& declaration) { validateKeys(declaration.keys.keys()); }

    void validate(const Event& event) { validateKeys(event.keys); }

    void validateKeys(const QStringList& keys) {
        for (const QString& key : keys) {
            if (const QString mistake = explainBadKey(key); !mistake.isEmpty()) {
                m_path << "keys";
                fail(mistake);
            }
        }
    }

    void validate(const Piece& /*piece*/) {
        if (m_isOnMap)
            require("at");
    }

    void validate(const Map& map) {
        if (map.width() > limits::mapSide || map.height() > limits::mapSide)
            fail(mapTooLarge());
        if (map.width() == 0)
            fail(Tr::tr("A map needs at least one cell."));
        if (map.terrain.size() > limits::terrains)
            fail(Tr::tr("The map has more kinds of terrain than the limit of %1.").arg(limits::terrains));
        std::vector<bool> isSymbol(1 << 16);
        for (const Terrain& terrain : map.terrain) {
            if (terrain.symbol.size() != 1 || isSymbol[terrain.symbol.front().unicode()])
                fail(Tr::tr("The terrain “%1” needs one character of its own as its symbol.").arg(terrain.name));
            isSymbol[terrain.symbol.front().unicode()] = true;
        }
        for (int y = 0; y < map.height(); ++y) {
            const QString& row = map.rows[y];
            const auto* unknown = std::ranges::find_if(row, [&](QChar cell) { return !isSymbol[cell.unicode()]; });
            if (unknown == row.end() && row.size() == map.width())
                continue;
            if (object().find("rows"))
                m_path << "rows" << QString::number(y);
            fail(unknown != row.end()
                     ? Tr::tr("No terrain has the symbol “%1”.").arg(*unknown)
                     : Tr::tr("This row has %1 cells, but the first has %2.").arg(row.size()).arg(map.width()));
        }
    }

    const QByteArray& m_text;
    FlatJson m_json;
    Purpose m_purpose;
    RecentTexts m_recent;
    std::vector<const Json*> m_records; ///< Those that are being read, the innermost last.
    std::vector<const char*> m_known;   ///< The keys that those can have, as far as they are read.
    QStringList m_path;
    int m_states = 0;
    bool m_isOnMap = false;
};

} // namespace

Document readDocument(const QByteArray& bytes) {
    const QByteArray utf8 = decodeText(bytes).toUtf8();
    records::FileRecord record = Reader(utf8, Reader::Purpose::Opening).file();
    return records::fromRecord(std::move(record));
}

void checkWritten(const QByteArray& utf8) {
    Reader(utf8, Reader::Purpose::Checking).file();
}

} // namespace sandtable
