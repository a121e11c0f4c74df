#include "model/keys.h"

#include "base/text.h"
#include "base/tr.h"

#include <QMap>

namespace sandtable {
namespace {

const QMap<int, QString>& namedKeys() {
    static const QMap<int, QString> names{
        {Qt::Key_Space, "Space"}, {Qt::Key_Backspace, "Backspace"}, {Qt::Key_Return, "Enter"}, {Qt::Key_Shift, "Shift"},
        {Qt::Key_Left, "Left"},   {Qt::Key_Right, "Right"},         {Qt::Key_Up, "Up"},        {Qt::Key_Down, "Down"}};
    return names;
}

} // namespace

QString keyName(int key) {
    const bool isCharacter = key > Qt::Key_Space && key <= 0xffff && QChar(key).isPrint();
    return isCharacter ? QString(QChar(key).toUpper()) : namedKeys().value(key == Qt::Key_Enter ? Qt::Key_Return : key);
}

QString explainBadKey(const QString& name) {
    const QStringList names = namedKeys().values();
    if (names.contains(name) || (name.size() == 1 && keyName(name.front().unicode()) == name))
        return {};
    return Tr::tr("“%1” is no key. Give a capital letter, a digit, a sign, or one of: %2.")
               .arg(name, names.join(", ")) +
           didYouMean(name, names);
}

} // namespace sandtable
