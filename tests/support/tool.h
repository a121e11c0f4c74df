#pragma once

#include <QStringList>

namespace sandtable::test {

struct ToolOutput {
    bool succeeded = false;
    QByteArray out;
    QByteArray err;
};

/// Runs another program to its end, with `input` on its standard input.
ToolOutput runTool(const QString& program, const QStringList& arguments, const QByteArray& input = {});

} // namespace sandtable::test
