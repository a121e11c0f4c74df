#include "base/error.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/maps/maps.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "formats/sandtable/json_number.h"
#include "formats/sandtable/records.h"
#include "model/tile_rows.h"

#include <QFileInfo>

namespace sandtable {
namespace {

/// Which rows are packed. Plain ones can be read and merged, so a document is packed no further than it must be.
struct Packing {
    bool tiles = false;
    bool symbols = false;
};

QString textOfRow(const QString& row, records::Cells cells) {
    return cells == records::Cells::Tiles ? textOfTileRow(row) : row;
}

/// Of their texts. It stops counting once that is more than `most`.
qsizetype lengthOf(const QStringList& rows, records::Cells cells, qsizetype most) {
    qsizetype length = 0;
    for (qsizetype y = 0; y < rows.size() && length <= most; ++y)
        length += textOfRow(rows[y], cells).size();
    return length;
}

/// Where a value stands. What gets lines of its own depends on that and never on its length, so an edit re-wraps
/// nothing.
struct Place {
    std::string_view key; ///< Of the value, or of the list that holds it.
    int depth = -1;       ///< -1 inside what stays on one line.
    bool isInGeometry = false;

    bool objectSpansLines() const {
        return key.empty() || key == "machines" || key == "scenarios" || key == "map" || key == "tests" ||
               key == "sweeps" || key == "geometry" || key == "conflicts" || key == "ours" || key == "theirs" ||
               (key == "states" && !isInGeometry);
    }
};

/// Writes the brackets of a list or an object, and what stands between its entries.
class Brackets {
public:
    Brackets(QByteArray& out, char opening, Place place, bool spansLines)
        : m_out(out), m_place(place), m_spansLines(spansLines && place.depth >= 0), m_start((out += opening).size()) {}

    Place nextEntry() {
        if (m_out.size() > m_start)
            m_out += m_spansLines ? "," : ", ";
        breakLine(m_place.depth + 1);
        return {m_place.key, m_spansLines ? m_place.depth + 1 : -1, m_place.isInGeometry || m_place.key == "geometry"};
    }

    void close(char closing) {
        if (m_out.size() > m_start || closing == '}')
            breakLine(m_place.depth);
        m_out += closing;
    }

private:
    void breakLine(int depth) {
        if (m_spansLines)
            m_out.append('\n').append(2 * depth, ' ');
    }

    QByteArray& m_out;
    Place m_place;
    bool m_spansLines;
    qsizetype m_start;
};

/// Whether `text` is `line`, with or without lines of its own.
bool isWrappingOf(QByteArrayView text, QByteArrayView line) {
    const char* wanted = line.begin();
    for (const char* at = text.begin(); at != text.end(); ++at) {
        char sign = *at;
        if (sign == '\n') {
            const bool followsComma = at[-1] == ',';
            while (at[1] == ' ')
                ++at;
            if (!followsComma)
                continue;
            sign = ' ';
        }
        if (wanted == line.end() || *wanted != sign)
            return false;
        ++wanted;
    }
    return wanted == line.end();
}

template <class T>
concept IsRecord = !records::List<T> && !std::is_enum_v<T> && !std::is_arithmetic_v<T> && !std::is_same_v<T, QString> &&
                   !std::is_same_v<T, QPointF> && !std::is_same_v<T, Literal>;

/// Makes the text straight from the records.
class TextWriter {
public:
    explicit TextWriter(Packing packing = {}) : m_packing(packing) {}

    QByteArray file(records::FileRecord& record) {
        write(record, {.depth = 0});
        return std::move(m_out += '\n');
    }

private:
    /// The text of each field of a blank record, in their order.
    using Defaults = std::vector<QByteArray>;

    /// Writes a record's fields, and takes back those that have their defaults. Without defaults, it notes them.
    struct Fields {
        TextWriter& writer;
        Brackets brackets;
        const Defaults* defaults = nullptr;
        bool isPiece = false;
        Defaults noted;
        std::size_t field = 0;

        template <class T>
        void operator()(const char* key, T& value, bool isKept = false) {
            QByteArray& out = writer.m_out;
            const qsizetype before = out.size();
            Place place = brackets.nextEntry();
            place.key = key;
            const qsizetype start = out.append('"').append(key).append("\": ").size();
            writer.write(value, place);
            if (!defaults)
                noted.push_back(out.mid(start));
            else if (const QByteArray& usual = (*defaults)[field++];
                     isPiece && place.key == "at" ? !writer.m_isOnMap
                                                  : !isKept && isWrappingOf(QByteArrayView(out).sliced(start), usual))
                out.truncate(before);
        }
        template <class T>
        void required(const char* key, T& value) {
            (*this)(key, value, true);
        }
        template <class T>
        void bounded(const char* key, T& value, double /*low*/, double /*high*/) {
            (*this)(key, value);
        }
        void expression(const char* key, QString& source) {
            double number = source.isEmpty() ? 0 : source.toDouble();
            !source.isEmpty() && std::isfinite(number) && numberText(number) == source ? (*this)(key, number)
                                                                                       : (*this)(key, source);
        }
        void rows(QStringList& rows, records::Cells cells) {
            constexpr qsizetype shortestPacked = 1 << 16;
            const Packing packing = writer.m_packing;
            QStringList plain;
            std::vector<records::Band> bands;
            if ((cells == records::Cells::Symbols ? packing.symbols : packing.tiles) &&
                lengthOf(rows, cells, shortestPacked) >= shortestPacked)
                bands = records::packRows(rows, cells);
            else
                for (const QString& row : std::as_const(rows))
                    plain << textOfRow(row, cells);
            (*this)("rows", plain);
            (*this)("packedRows", bands);
        }
    };

    template <class R>
    static const Defaults& defaultsOf() {
        static const Defaults defaults = [] {
            TextWriter writer;
            Fields all{writer, Brackets(writer.m_out, '{', {}, false)};
            R blank;
            records::fields(all, blank);
            return all.noted;
        }();
        return defaults;
    }

    template <class R>
    void writeRecord(R& record, Place place) {
        if constexpr (std::is_same_v<R, Scenario>)
            m_isOnMap = record.hasMap();
        Fields fields{*this, Brackets(m_out, '{', place, place.objectSpansLines()), &defaultsOf<R>(),
                      std::is_same_v<R, Piece>};
        records::fields(fields, record);
        fields.brackets.close('}');
    }

    template <class L>
    void writeList(L& list, Place place) {
        using Entry = typename L::value_type;
        Brackets brackets(m_out, '[', place, IsRecord<Entry> || place.key == "rows");
        if constexpr (records::ListInMachine<L>)
            list.forEach([&](Entry& entry) { write(entry, brackets.nextEntry()); });
        else
            for (Entry entry : std::as_const(list))
                write(entry, brackets.nextEntry());
        brackets.close(']');
    }

    template <class D>
    void writeDictionary(const D& dictionary) {
        Brackets brackets(m_out, '{', {}, false);
        for (auto entry = dictionary.begin(); entry != dictionary.end(); ++entry) {
            brackets.nextEntry();
            writeText(entry.key());
            m_out += ": ";
            auto value = entry.value();
            write(value, {});
        }
        brackets.close('}');
    }

    void writeJson(const nlohmann::ordered_json& primitive) { m_out += QByteArrayView(primitive.dump()); }

    void writeText(const QString& text) {
        if (text.isEmpty())
            m_out += "\"\"";
        else
            writeJson(text.toStdString());
    }

    template <class T>
    void write(T& value, [[maybe_unused]] Place place) {
        if constexpr (std::is_same_v<T, QString>) {
            writeText(value);
        } else if constexpr (std::is_same_v<T, DeclaredType>) {
            writeText(value.name());
        } else if constexpr (std::is_same_v<T, bool>) {
            m_out += value ? "true" : "false";
        } else if constexpr (std::is_arithmetic_v<T>) {
            writeJson(numberJson(value));
        } else if constexpr (std::is_same_v<T, QPointF>) {
            QList<double> numbers{value.x(), value.y()};
            writeList(numbers, {});
        } else if constexpr (std::is_same_v<T, std::monostate>) {
            m_out += "null";
        } else if constexpr (std::is_same_v<T, std::optional<QPointF>>) {
            value ? write(*value, {}) : writeJson(nullptr);
        } else if constexpr (std::is_same_v<T, Literal>) {
            std::visit([this](auto& held) { this->write(held, {}); }, value);
        } else if constexpr (std::is_enum_v<T>) {
            writeText(keywordFor(value));
        } else if constexpr (records::List<T> || records::ListInMachine<T>) {
            writeList(value, place);
        } else if constexpr (records::Dictionary<T>) {
            writeDictionary(value);
        } else {
            writeRecord(value, place);
        }
    }

    Packing m_packing;
    QByteArray m_out;
    bool m_isOnMap = false;
};

/// Only its text tells a map in JSON from a document.
bool opensAsDocument(const QString& path, const QByteArray& text) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return suffix == "json" ? !isMapJson(text) : !importSuffixes().contains(suffix);
}

/// Counts only the rows that stay plain, so that a text that cannot fit is not made at all.
bool mightFit(const Document& document, Packing packing) {
    qsizetype length = 0;
    for (const Scenario& scenario : document.scenarios) {
        length +=
            packing.symbols ? 0 : lengthOf(scenario.map.rows, records::Cells::Symbols, limits::fileBytes - length);
        for (const TileLayer& layer : scenario.map.art.layers)
            length += packing.tiles ? 0 : lengthOf(layer.rows, records::Cells::Tiles, limits::fileBytes - length);
    }
    return length <= limits::fileBytes;
}

QByteArray fittingText(const Document& document) {
    records::FileRecord record = records::toRecord(document);
    QByteArray out;
    for (const Packing packing : {Packing(), Packing{.tiles = true}, Packing{.tiles = true, .symbols = true}}) {
        if (!mightFit(document, packing))
            continue;
        out.clear();
        out = TextWriter(packing).file(record);
        if (out.size() <= limits::fileBytes)
            return out;
    }
    throw Error(Tr::tr("It takes %1 MiB, and the limit for a file is %2 MiB. Remove a large map, layer or image.")
                    .arg((out.size() >> 20) + 1)
                    .arg(limits::fileBytes >> 20));
}

} // namespace

QByteArray writeDocument(const Document& document) {
    try {
        QByteArray text = fittingText(document);
        checkWritten(text);
        return text;
    } catch (const Error& error) {
        throw Error(Tr::tr("The document is not written, as it could not be opened again. %1").arg(error.cause));
    }
}

QByteArray writeDocumentFor(const QString& path, const Document& document) {
    return inFile(path, [&] {
        QByteArray text = writeDocument(document);
        if (!opensAsDocument(path, text))
            throw Error(Tr::tr("A file with this ending is opened as another format. Let its name end in .%1.")
                            .arg(documentSuffix));
        return text;
    });
}

} // namespace sandtable
