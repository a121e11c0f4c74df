#pragma once

#include "base/files.h"
#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"

namespace sandtable::test {

inline QString warcraftPoint(QPointF position) {
    constexpr double scale = 128;
    return QString("x = %1, y = %2").arg(position.x() * scale, 0, 'g', 17).arg(-position.y() * scale, 0, 'g', 17);
}

/// Runs a map's script, which has `Mock` and the exports of all the document's machines at hand. Each knows the places
/// and routes of the first scenario. Gives what was printed, or else the first export's error.
inline QString runInWarcraft(const Document& document, const QString& script) {
    const Workshop workshop;
    workshop.copy("tests/data/games/warcraft3.lua");
    QString code = "local Mock = dofile('warcraft3.lua')\n";
    for (int machine = 0; machine < document.machines.size(); ++machine) {
        const codegen::Generated generated = codegen::generate("warcraft3", document, machine);
        if (!generated.errors.empty())
            return generated.errors[0].message;
        code += generated.code;
        for (const Piece& piece : document.scenarios.value(0).pieces) {
            if (piece.type != PieceType::Route && piece.type != PieceType::Place)
                continue;
            code += QString("%1AI.places.%2 = {").arg(document.machines[machine].name, piece.name);
            for (const QPointF point : piece.allPoints())
                code += '{' + warcraftPoint(point) + "}, ";
            code += "}\n";
        }
    }
    workshop.write("main.lua", code + script);
    return workshop.run("lua5.3", {"main.lua"});
}

} // namespace sandtable::test
