// What Unity's Inspector shows of a document: parameters, and lists to choose from.

#include "base/lists.h"
#include "codegen/printing/text.h"
#include "codegen/unity/unity.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace sandtable::codegen {
namespace {

using classes::ClassPrinter;
using classes::TypeDefinition;

/// Scenes store it, so it must never change.
int storedNumberOf(const QString& name) {
    const QByteArray hash = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha1);
    return name.isEmpty() ? 0 : static_cast<int>(qFromBigEndian<quint32>(hash.constData()) >> 2);
}

QString choiceEnum(const QString& name, const QStringList& identifiers, const QStringList& designers) {
    QSet<int> taken;
    QStringList values;
    for (int index = 0; index < identifiers.size(); ++index) {
        int number = storedNumberOf(designers[index]);
        while (taken.contains(number))
            ++number;
        taken << number;
        values << identifiers[index] + " = " + QString::number(number);
    }
    return "public enum " + name + ' ' + listCode("{ ", values, " }") + '\n';
}

/// In the patterns, `$own$` is the component's field and `$its$` the machine's.
struct InspectorField {
    QString type;
    QString initial;
    QString handing;
    bool isReference = false;
};

InspectorField inspectorFieldOf(const classes::Symbol& field, ClassPrinter& printer) {
    const QString isUsual = "machine.parameters.$its$ == usual.$its$";
    if (field.type == Base::Position)
        return {"Transform", "null",
                "if (parameters.$own$ != null && Geometry.IsSame(own.parameters.$its$, usual.$its$)) {\n"
                "    own.parameters.$its$ = crew.ground.ToPosition(parameters.$own$.position);\n}\n",
                true};
    if (printer.package().is(field.type, TypeDefinition::Kind::Class))
        return {"UnitBehaviour", "null",
                "if (parameters.$own$ != null && parameters.$own$.IsOn && own.parameters.$its$ == usual.$its$) {\n"
                "    own.parameters.$its$ = parameters.$own$.Host;\n}\n",
                true};
    if (printer.package().is(field.type, TypeDefinition::Kind::Enum))
        return {"Choices." + printer.nameOf(field.type), "Choices." + printer.print(field.initial),
                "if (" + isUsual +
                    ") {\n    machine.parameters.$its$ = Catalogue.ValueOf(parameters.$own$, usual.$its$, this);\n}\n"};
    return {printer.typeCode(field.type), printer.print(field.initial),
            "if (" + isUsual + ") machine.parameters.$its$ = parameters.$own$;\n"};
}

QString tooltipOf(const classes::Symbol& field, const engine::Datum& declared, bool isReference) {
    QString text = field.comment;
    if (const QString value = literalText(declared.initial); isReference && !value.isEmpty())
        text += " If this is empty: " + value + '.';
    return text.trimmed().isEmpty() ? QString() : "[Tooltip(" + quotedUtf16(text.trimmed()) + ")]\n";
}

} // namespace

UnityParameters unityParametersOf(const MachineClass& machine, ClassPrinter& printer) {
    UnityParameters result;
    // A field of this name would hide the class.
    Identifiers names("Choices");
    const std::vector<int>& members = printer.package()[machine.parameters].members;
    printer.beginMethod(machine.type);
    for (int index = 0; index < countOf(members); ++index) {
        const classes::Symbol& symbol = printer.package().symbols[members[index]];
        const InspectorField field = inspectorFieldOf(symbol, printer);
        const QString its = printer.nameOf(members[index]);
        const QHash<QString, QString> spelt{{"own", names.fresh(its)}, {"its", its}};
        const QString group = field.isReference ? "references" : "values";
        result.features << "parameters" << group;
        result.code["fields"] += tooltipOf(symbol, machine.program->parameters[index], field.isReference) + "public " +
                                 field.type + ' ' + spelt["own"] + " = " + field.initial + ";\n";
        result.code[group] += filled(field.handing, spelt);
        if (!field.isReference)
            result.code["following"] +=
                filled("if (parameters.$own$ == defaults.$own$) parameters.$own$ = latest.$own$;\n", spelt);
    }
    return result;
}

QHash<QString, QString> unityChoicesOf(const Whole& whole, const Document& document, const ClassPrinter& printer) {
    QHash<QString, QString> code{{"scenarios", {}}};
    Identifiers names("Nothing");
    QStringList scenarios{"Nothing"};
    for (int index = 0; index < countOf(whole.scenarios); ++index) {
        scenarios << names.fresh(capitalised(Identifiers().fresh(document.scenarios[index].name)));
        code["scenarios"] += numbered("if (choice == Choices.Scenario.$1$) return new $2$();\n",
                                      {scenarios.last(), printer.nameOf(whole.scenarios[index])});
    }
    code["enums"] = choiceEnum("Scenario", scenarios, QStringList{QString()} + namesOf(document.scenarios));
    for (int index = 0; index < countOf(whole.package.types); ++index)
        if (const Type type = classes::typeAt(index);
            whole.package.is(type, TypeDefinition::Kind::Enum) && whole.package[type].owner == none)
            code["enums"] += choiceEnum(printer.nameOf(type), printer.valuesOf(type), whole.package[type].values);
    return code;
}

} // namespace sandtable::codegen
