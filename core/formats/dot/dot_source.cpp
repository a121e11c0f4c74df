#include "formats/dot/dot_source.h"

#include "base/error.h"
#include "base/tr.h"

#include <QSet>

namespace sandtable::dot {
namespace {

bool isInWord(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || QChar::fromLatin1(byte).isLetterOrNumber() || byte == '_' ||
           byte == '.';
}

/// One past the end of the word, string, HTML label or comment that starts at `at`; -1 if it never ends.
qsizetype endOfToken(const QByteArray& text, qsizetype at) {
    const QByteArrayView rest = QByteArrayView(text).sliced(at);
    if (isInWord(rest.front()))
        return at + (std::ranges::find_if_not(rest, isInWord) - rest.begin());
    if (rest.startsWith("/*")) {
        const qsizetype end = text.indexOf("*/", at + 2);
        return end < 0 ? end : end + 2;
    }
    if (rest.startsWith("//") || rest.front() == '#')
        return text.indexOf('\n', at);
    if (rest.front() == '"') {
        for (++at; at < text.size(); at += text[at] == '\\' ? 2 : 1)
            if (text[at] == '"')
                return at + 1;
        return -1;
    }
    for (int depth = 0; at < text.size(); ++at)
        if (depth += text[at] == '<' ? 1 : text[at] == '>' && depth > 0 ? -1 : 0; depth == 0)
            return at + 1;
    return -1;
}

/// cgraph 2.42 reads stray memory for a message of over 1,024 bytes, and puts in its messages whole words, and the file
/// name that a line beginning with # gives.
QByteArray safeToken(QByteArrayView token) {
    constexpr qsizetype longestWord = 800;
    if (token.front() == '#')
        return {};
    return isInWord(token.front()) && token.size() > longestWord ? '"' + token.toByteArray() + '"'
                                                                 : token.toByteArray();
}

/// As the C preprocessor gives the number of the next line.
QByteArray lineMark(int line) {
    return "# " + QByteArray::number(line) + '\n';
}

} // namespace

QByteArrayList preparedSources(QString text) {
    // cgraph gives each node and edge room for every attribute that any has.
    constexpr int mostAttributes = 500;
    const QByteArray source = text.replace(QChar::Nbsp, ' ').replace("\r\n", "\n").replace('\r', '\n').toUtf8() + '\n';
    QByteArrayList prepared{lineMark(1)};
    int line = 1;
    int depth = 0;
    QSet<QByteArrayView> attributes;
    QByteArrayView lastName;
    for (qsizetype at = 0; at < source.size() - 1;) {
        const qsizetype end = endOfToken(source, at);
        // The scanner would stay inside an unfinished token, and misread every file after this one.
        if (end < 0)
            throw Error(Tr::tr("This is not valid DOT: a quote, a < or a comment that opens here is never closed."),
                        line);
        const QByteArrayView token = QByteArrayView(source).sliced(at, end - at);
        if (token.front() == '=')
            attributes << lastName;
        else if (isInWord(token.front()) || token.front() == '"' || token.front() == '<')
            lastName = token;
        if (attributes.size() > mostAttributes)
            throw Error(Tr::tr("The graph has more kinds of attribute than the limit of %1.").arg(mostAttributes),
                        line);
        prepared.last() += safeToken(token);
        line += static_cast<int>(token.count('\n'));
        depth += token.front() == '{' ? 1 : 0;
        if (token.front() == '}' && --depth == 0)
            prepared << lineMark(line);
        at = end;
    }
    return prepared;
}

} // namespace sandtable::dot
