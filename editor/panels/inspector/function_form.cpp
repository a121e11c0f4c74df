#include "panels/inspector/forms.h"

#include "document/consent.h"

#include <QApplication>
#include <QPointer>

namespace sandtable::ui {
namespace {

struct FunctionText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};
using F = FunctionText;

edits::OwnedItem ownerOf(const OpenDocument& document, Item item) {
    return edits::ownedItem(document.value(), document.selection().machine, item);
}

bool hasValueField(const FunctionDefinition& function) {
    return !function.isQuery() || !function.value.isEmpty();
}

bool hasQueryFields(const FunctionDefinition& function) {
    return function.isQuery() || !(function.when + function.score).isEmpty();
}

/// The selection goes with it. Gives why it is refused, or nothing.
QString moveTo(OpenDocument& document, Item item, int owner) {
    const edits::OwnedItem moved = ownerOf(document, item);
    QString refusal;
    document.edit(F::tr("Move"), [&](Document& value, Selection& selected) {
        const Item last = edits::commonItemIn(edits::machineOfOwner(value, owner), {item.part, 0});
        refusal = edits::moveToOwner(value, moved, owner);
        if (!refusal.isEmpty() || owner == moved.owner)
            return;
        selected.machine = owner == commonId ? selected.machine : owner;
        selected.items = {owner == commonId ? edits::commonItemIn(value.machines[selected.machine], last) : last};
    });
    return refusal;
}

void addTypeReadout(Form& form, const ExpressionContext& context) {
    form.readout({F::tr("Gives"), F::tr("Its type follows from its text")}, [=] {
        const std::shared_ptr<const MachineScope> scope = context.scope();
        if (context.site.item.id >= scope->functions().size())
            return QString();
        const FunctionFacts& facts = scope->factsOf(context.site.item.id);
        return facts.isCircular                    ? F::tr("nothing, since its calls go in a circle")
               : facts.type == expr::Base::Unknown ? F::tr("not known yet")
                                                   : scope->typeName(facts.type);
    });
}

void addQueryFields(Form& form, OpenDocument& document, Item item, const Lens<FunctionDefinition>& function) {
    const auto at = [&](Field field) { return document.contextOf({item, field}); };
    const auto nameMember = [=, &document](const QString& name) {
        const edits::OwnedItem owned = ownerOf(document, item);
        if (function.get().isQuery())
            return renameSymbol(document, {edits::Sort::QueryMember, owned.owner, owned.item.id}, name);
        return textOf<QString>(function / &FunctionDefinition::each / &Each::name, textCell()).set(name);
    };
    form.checkedText(captionOf(&Each::name), {[=] { return function.get().each.name; }, nameMember},
                     F::tr("a name, such as spot"));
    addExpression(form, function / &FunctionDefinition::each, &Each::in, at(Field::Each),
                  F::tr("a group or spots, such as cover(10)"));
    addExpression(form, function, &FunctionDefinition::when, at(Field::When), F::tr("always"));
    addExpression(form, function, &FunctionDefinition::score, at(Field::Score), F::tr("the first wins"));
}

} // namespace

void addOwnerField(Form& form, OpenDocument& document, Item item) {
    const auto nameOfOwner = [&document](int owner) {
        return owner == commonId ? QString() : document.value().machines[owner].name;
    };
    const auto set = [=, &form, &document](const QString& name) {
        const QPointer<Form> shown = &form;
        const int owner = name.isEmpty() ? commonId : indexNamed(document.value().machines, name);
        if (const QString refusal = moveTo(document, item, owner); !refusal.isEmpty()) {
            emit document.messageWanted(F::tr("It stays where it is. %1").arg(refusal));
            if (shown)
                shown->refresh();
        }
    };
    form.choice(
        {F::tr("Belongs to"), F::tr("One machine, whose names it can use, or all machines of the document")},
        [&document] { return namesOf(document.value().machines) << QString(); },
        {[=, &document] { return nameOfOwner(ownerOf(document, item).owner); }, set}, commonOf({}).name);
}

QString shapeOfFunctionForm(const OpenDocument& document, Item item) {
    const edits::OwnedItem owned = ownerOf(document, item);
    const FunctionDefinition function = edits::machineOfOwner(document.value(), owned.owner).functions[owned.item.id];
    return QString("%1 %2 %3 %4")
        .arg(owned.owner)
        .arg(owned.item.id)
        .arg(hasValueField(function))
        .arg(hasQueryFields(function));
}

void buildFunctionForm(Form& form, OpenDocument& document, Item item) {
    const Lens<FunctionDefinition> function = ownedLens(document, item, &Machine::functions, &Document::functions);
    if (hasValueField(function.get()))
        addDeclarationHead(form, document, item, titleOf(item.part), F::tr("A name for an expression."));
    else
        addDeclarationHead(form, document, item, F::tr("Query"), F::tr("Picks the best unit or spot of a list."));
    addOwnerField(form, document, item);
    const ExpressionContext value = document.contextOf({item, Field::Value});
    if (hasValueField(function.get()))
        addExpression(form, function, &FunctionDefinition::value, value, F::tr("an expression"));
    if (hasQueryFields(function.get()))
        addQueryFields(form, document, item, function);
    addTypeReadout(form, value);
    addParameterSheet(form, document, item, function / &FunctionDefinition::parameters);
    addNote(form, function);
}

} // namespace sandtable::ui
