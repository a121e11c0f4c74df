#include "formats/sandtable/json_scan.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"

#include <nlohmann/json.hpp>

#include <boost/interprocess/streams/bufferstream.hpp>

#include <set>

namespace sandtable {
namespace {

/// Follows the parser through a text. The library's own tree keeps no positions.
class Scanner : public nlohmann::json::json_sax_t {
public:
    Scanner(const QByteArray& utf8, std::optional<QStringList> sought, FlatJson* kept = nullptr)
        : m_text(utf8), m_stream(utf8.constData(), utf8.size()), m_sought(std::move(sought)), m_kept(kept) {}

    /// Gives the line at which the scan ended.
    int run() {
        nlohmann::json::sax_parse(m_stream, this);
        return line();
    }

    bool null() override { return value(&FlatJson::addNull); }
    bool boolean(bool truth) override { return value(&FlatJson::addTruth, truth); }
    bool number_integer(number_integer_t whole) override { return number(static_cast<double>(whole)); }
    bool number_unsigned(number_unsigned_t whole) override { return number(static_cast<double>(whole)); }
    bool number_float(number_float_t real, const string_t& /*text*/) override { return number(real); }
    bool string(string_t& text) override { return value(&FlatJson::addText, std::string_view(text)); }
    bool binary(binary_t& /*value*/) override { return null(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (!m_levels.back().keys.insert(name).second)
            throw Error(Tr::tr("The key “%1” is given twice.").arg(QString::fromStdString(name)), line());
        m_levels.back().key = name;
        if (m_kept)
            m_kept->addText(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        if (const qsizetype marker = m_text.indexOf("\n<<<<<<<"); marker >= 0)
            throw Error(Tr::tr("The file holds a merge conflict in git's own notation. Run “sandtable setup-git” and "
                               "then “git checkout --merge” on the file, to merge it by meaning."),
                        static_cast<int>(m_text.left(marker).count('\n')) + 2);
        const QString what = QString::fromUtf8(error.what());
        const QString cause = what.contains(" - ") ? what.section(" - ", 1) : what.section("] ", 1);
        throw Error(Tr::tr("This is not valid JSON: %1.").arg(cause.left(200)), line());
    }

private:
    struct Level {
        bool isList = false;
        int index = -1;
        std::string key;
        std::set<std::string> keys;
    };

    int line() {
        const std::streamoff read = m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        // The last byte read may be the line break that ended a number.
        return static_cast<int>(QByteArrayView(m_text).first(std::max<qsizetype>(read - 1, 0)).count('\n')) + 1;
    }

    bool number(double number) { return value(&FlatJson::addNumber, number); }

    /// Returns whether to go on.
    template <class... Content>
    bool value(void (FlatJson::*add)(Content...), Content... content) {
        if (m_kept)
            (m_kept->*add)(content...);
        if (!m_levels.empty())
            ++m_levels.back().index;
        const auto matches = [](const Level& level, const QString& step) {
            return step == (level.isList ? QString::number(level.index) : QString::fromStdString(level.key));
        };
        return !m_sought || !std::ranges::equal(m_levels, *m_sought, matches);
    }

    bool open(bool isList) {
        // A level of states is an object in a list. The rest is the machine around them and a transition inside.
        constexpr std::size_t deepest = 2 * limits::stateLevels + 6;
        if (m_levels.size() >= deepest)
            throw Error(Tr::tr("States are nested deeper than the limit of %1 levels.").arg(limits::stateLevels),
                        line());
        const bool goOn = value(&FlatJson::open, isList ? JsonValue::Kind::List : JsonValue::Kind::Object);
        m_levels.push_back({isList});
        return goOn;
    }

    bool close() {
        m_levels.pop_back();
        if (m_kept)
            m_kept->close();
        return true;
    }

    const QByteArray& m_text;
    boost::interprocess::ibufferstream m_stream;
    std::optional<QStringList> m_sought;
    FlatJson* m_kept;
    std::vector<Level> m_levels;
};

} // namespace

void checkJson(const QByteArray& utf8) {
    Scanner(utf8, std::nullopt).run();
}

FlatJson parseJson(const QByteArray& utf8) {
    FlatJson json(utf8);
    Scanner(utf8, std::nullopt, &json).run();
    return json;
}

int lineOfPath(const QByteArray& utf8, const QStringList& path) {
    return Scanner(utf8, path).run();
}

} // namespace sandtable
