#include "codegen/printing/names.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

/// Well below the limit on keys in a saved game of The Settlers 5, which is the tightest.
constexpr int longestIdentifier = 60;

bool isAsciiWordCharacter(QChar character) {
    return character.unicode() < 128 && (character.isLetterOrNumber() || character == '_');
}

QString romanisedCharacter(QChar character) {
    static const QString letters = "äöüßæøłабвгдеёжзийклмнопрстуфхцчшщъыьэюя“”„‘’–—→";
    static const QStringList spellings =
        QString("ae,oe,ue,ss,ae,o,l,a,b,v,g,d,e,yo,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,"
                "\",\",\",',',-,-,->")
            .split(',');
    if (character.unicode() < 128)
        return character;
    if (const qsizetype known = letters.indexOf(character.toLower()); known >= 0)
        return character.isUpper() ? capitalised(spellings[known]) : spellings[known];
    if (character.isMark())
        return {};
    const QChar base = QString(character).normalized(QString::NormalizationForm_KD).front();
    return base.unicode() < 128 ? QString(base) : QString("u%1").arg(int{character.unicode()}, 4, 16, QChar('0'));
}

/// Joins the words of a name in camel case.
QString identifierFor(const QString& name, Letters letters) {
    QString spelt;
    for (const QChar character : name.normalized(QString::NormalizationForm_KC))
        spelt += letters == Letters::AnyScript && character.isLetter() ? character : romanisedCharacter(character);
    QString result;
    bool startsWord = false;
    for (const QChar character : spelt) {
        const bool fits = isAsciiWordCharacter(character) || character.isLetter();
        // Leading and doubled underscores are the compiler's own in C++.
        if (!fits || (character == '_' && (result.isEmpty() || result.endsWith('_')))) {
            startsWord = !result.isEmpty();
            continue;
        }
        result += std::exchange(startsWord, false) ? character.toUpper() : character;
    }
    return (result.isEmpty() || result.front().isDigit() ? "n" + result : result).left(longestIdentifier);
}

} // namespace

QString romanised(const QString& text) {
    QString result;
    for (const QChar character : text)
        result += romanisedCharacter(character);
    return result;
}

bool isAsciiIdentifier(const QString& name) {
    return !name.isEmpty() && !name.front().isDigit() && std::ranges::all_of(name, isAsciiWordCharacter);
}

QString snakeCase(QString name) {
    static const QRegularExpression hump("([a-z0-9])([A-Z])");
    return name.replace(hump, "\\1_\\2").toLower();
}

Identifiers::Identifiers(const QString& reserved, Letters letters) : m_letters(letters) {
    for (const QString& word : reserved.split(' ', Qt::SkipEmptyParts))
        m_reserved.insert(word);
}

bool Identifiers::isTaken(const QString& identifier) const {
    return m_reserved.contains(identifier) || m_taken.contains(identifier);
}

QString Identifiers::of(const QString& key, const QString& wanted) {
    QString& given = m_given[key];
    if (given.isNull())
        given = fresh(wanted);
    return given;
}

bool Identifiers::isFree(const QString& wanted) const {
    return !isTaken(identifierFor(wanted, m_letters));
}

QString Identifiers::fresh(const QString& wanted) {
    const QString stem = identifierFor(wanted, m_letters);
    QString identifier = stem;
    while (isTaken(identifier))
        identifier = stem + QString::number(++m_lastNumber[stem] + 1);
    m_taken.insert(identifier);
    return identifier;
}

QStringList Identifiers::freshAll(QStringList wanted) {
    for (QString& name : wanted)
        name = fresh(name);
    return wanted;
}

} // namespace sandtable::codegen
