#pragma once

#include <QString>

#include <functional>

namespace sandtable {

/// Windows does not replace a file while any program has it open, as a virus scanner or a game that reloads it does for
/// a moment. So there `replace` is called for up to a second, until it returns true.
bool replacePatiently(const std::function<bool()>& replace);

/// Replaces `to` in one step, which QFile::rename() does not. Gives the reason if that fails, and else nothing.
QString moveFile(const QString& from, const QString& to);

/// The system's reason why a file was not replaced, as the end of a sentence.
QString whyNotReplaced(const QString& reason);

/// Without the full stop that Windows puts at the end of its messages.
QString asClause(const QString& systemMessage);

} // namespace sandtable
