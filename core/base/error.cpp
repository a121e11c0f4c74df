#include "base/error.h"

#include "base/tr.h"

namespace sandtable {

QString Error::message() const {
    const QString number = QString::number(line);
    if (file.isEmpty())
        return line > 0 ? Tr::tr("line %1: %2").arg(number, cause) : cause;
    return line > 0 ? QString("%1:%2: %3").arg(file, number, cause) : QString("%1: %2").arg(file, cause);
}

} // namespace sandtable
