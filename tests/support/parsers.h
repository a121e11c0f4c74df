#pragma once

#include <QByteArray>
#include <QString>

namespace sandtable::test {

/// Gives bytes to a parser: "expression", "trace", or a file's ending, such as "scxml". What it reads is then saved,
/// checked, exported and run. A refusal is fine; a document that does not load as it was saved ends the program.
void feed(const QString& parser, const QByteArray& bytes);

} // namespace sandtable::test
