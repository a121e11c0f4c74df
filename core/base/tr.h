#pragma once

#include <QCoreApplication>

namespace sandtable {

/// The translation context of text that is made outside a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Sandtable)
};

} // namespace sandtable
