#include "codegen/tuning.h"

#include "base/text.h"
#include "base/tr.h"
#include "codegen/games/games.h"
#include "compiler/logic_hash.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

void addTuningOf(const engine::Program& program, Generated& file) {
    static const QRegularExpression lineBreak("[\r\n]");
    const auto add = [&](const QString& key, const QString& type, const QString& value) {
        if (value.contains(lineBreak))
            file.notices
                << Tr::tr("%1 of %2 has a line break, so only a rebuild changes it.").arg(key, program.machine.name);
        else
            file.code += program.machine.name + '/' + key + ':' + type + '\t' + value + '\n';
    };
    const auto addPoint = [&](const QString& key, const QString& ending, QPointF point) {
        add(key + ".x" + ending, "number", numberText(point.x()));
        add(key + ".y" + ending, "number", numberText(point.y()));
    };
    add("hash", "text", engine::LogicHash(program).ofMachine());
    add("shape", "text", engine::LogicHash(program, false).ofMachine());
    add("parts", "text", engine::LogicHash(program).parts().join(' '));
    for (const engine::Datum& parameter : program.parameters) {
        const QString key = "parameters." + parameter.name;
        const expr::Base base = parameter.type.base;
        if (const auto* point = std::get_if<QPointF>(&parameter.initial))
            addPoint(key, {}, *point);
        else if (engine::isTunable(parameter))
            add(key, base == expr::Base::Enum ? "enum" : expr::baseTypeName(base), literalText(parameter.initial));
    }
    for (const Curve& curve : program.curves) {
        add(curveKey(curve), "number", QString::number(curve.points.size()));
        for (int index = 0; index < curve.points.size(); ++index)
            addPoint(curveKey(curve), '.' + QString::number(index), curve.points[index]);
    }
}

} // namespace

Generated tuningOf(const Document& document) {
    Generated file{QString("# ") + generatedFileNote + '\n'};
    for (const Machine& machine : document.machines) {
        const engine::Compiled compiled = compileForExport(document, machine);
        if (!compiled.runs())
            return {.errors = compiled.problems};
        addTuningOf(*compiled.program, file);
    }
    return file;
}

} // namespace sandtable::codegen
