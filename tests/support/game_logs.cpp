#include "support/game_logs.h"

#include "base/error.h"
#include "base/files.h"
#include "codegen/generate.h"
#include "support/files.h"
#include "support/tool.h"

namespace sandtable::test {

QByteArray logOfLuaGame(const Document& document, const QByteArray& game) {
    const QByteArray machine = codegen::generate("lua", document, 0, 0, {.records = true}).code.toUtf8();
    const ToolOutput output =
        runTool("lua5.4", {"-"}, "(function(...)\n" + game + "\nend)((function()\n" + machine + "\nend)())");
    if (!output.succeeded)
        throw Error(QString::fromUtf8(output.err));
    return output.out;
}

QByteArray goblinsLog() {
    static const QByteArray log =
        logOfLuaGame(example("monster"), readFile(sourcePath("tests/data/games/goblins.lua")));
    return log;
}

Document monsterWith(const QString& part, const QString& replacement) {
    Document document = example("monster");
    rewriteSources(document.machines[0],
                   [&](const Site& /*site*/, QString source) { return source.replace(part, replacement); });
    return document;
}

} // namespace sandtable::test
