#include "panels/inspector/forms.h"

#include "document/consent.h"
#include "document/titles.h"
#include "panels/inspector/key_fields.h"
#include "panels/named_sheet.h"
#include "widgets/look.h"

#include <QApplication>
#include <QToolButton>

namespace sandtable::ui {
namespace {

struct DeclarationText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};
using D = DeclarationText;

std::function<QStringList()> typeNamesOf(OpenDocument& document, Item item) {
    return [scope = document.contextOf({item}).scope] { return scope()->typeNames(); };
}

CheckedText rangeText(const Lens<QList<double>>& range) {
    const auto get = [=] {
        const QList<double>& ends = range.get();
        return ends.size() == 2 ? literalText(QPointF(ends[0], ends[1])) : QString();
    };
    const auto set = [=](const QString& text) {
        const Literal pair = parseLiteral(text, expr::Base::Position).value_or(Literal());
        const auto* ends = std::get_if<QPointF>(&pair);
        if (!text.isEmpty() && (!ends || ends->x() > ends->y()))
            return D::tr("Type the lowest and the highest value, such as 0, 100.");
        range.edit([&](QList<double>& value) { value = ends ? QList{ends->x(), ends->y()} : QList<double>(); });
        return QString();
    };
    return {get, set};
}

/// One for each export target that takes the designer's own code.
template <class Record>
void addCodeFields(Form& form, const GameFields& games, const Lens<Record>& record) {
    if (!games.shows(Game::Settlers5)) {
        form.add({}, games.makeButton());
        return;
    }
    forEachFieldOfType<Record, TargetCode>([&](TargetCode Record::* member, const FieldInfo& info) {
        const Lens<TargetCode> code = record / member;
        const QString target = info.key;
        form.text(captionOf(info),
                  {[=] { return code.get().of(target); },
                   [=](const QString& text) { code.edit([&](TargetCode& all) { all.set(target, text); }); }});
    });
}

void addDatumFields(Form& form, OpenDocument& document, const GameFields& games, Item item,
                    const Lens<Declaration>& datum) {
    const DeclaredType type = datum.get().effectiveType();
    const auto setType = [=](const QString& name) {
        datum.edit([&](Declaration& declaration) {
            if (name == typeNameOf(declaration))
                return;
            declaration.type = DeclaredType::named(name);
            declaration.value = {};
            declaration.range.clear();
            declaration.keys.clear();
        });
    };
    form.choice(captionOf(&Declaration::type), typeNamesOf(document, item),
                {[=] { return typeNameOf(datum.get()); }, setType});
    addValueField(form, document, captionOf(&Declaration::value), type, datum / &Declaration::value);
    if (item.part == Part::Variable)
        addField(form, datum, &Declaration::scope);
    if (item.part == Part::Input) {
        if (type == expr::Base::Number || !datum.get().range.isEmpty())
            form.checkedText(captionOf(&Declaration::range), rangeText(datum / &Declaration::range),
                             D::tr("low, high"));
        addExpression(form, datum, &Declaration::preview, document.contextOf({item, Field::Preview}),
                      D::tr("set in Watch"));
        addKeyFields(form, document, datum);
    }
    addNote(form, datum);
    if (item.part == Part::Input)
        addCodeFields(form, games, datum);
}

RowSymbol valuesOf(const OpenDocument& document, Item owner) {
    return [&document, owner](int row) {
        return edits::valueOf(edits::symbolOf(document.value(), document.selection().machine, owner), row);
    };
}

void addEnumSheet(Form& form, OpenDocument& document, Item item, const Lens<QStringList>& values) {
    const RowSymbol symbolOf = valuesOf(document, item);
    const Column names = symbolColumn(document, [=] { return values.get(); }, symbolOf);
    const auto fresh = [](const QStringList& all) {
        return unusedName("Value", [&](const QString& name) { return all.contains(name); }, {});
    };
    Rows rows = namedRowsOf(document, values, symbolOf, fresh);
    addSheet(form, new NamedSheet(D::tr("Values"), {names}, rows, symbolOf));
}

QString purposeOf(Part part) {
    switch (part) {
    case Part::Parameter: return D::tr("A constant that each agent can override.");
    case Part::Variable: return D::tr("Something that the machine remembers.");
    case Part::Input: return D::tr("Something that your game will answer.");
    case Part::Action: return D::tr("Something that your game will do.");
    case Part::Event: return D::tr("A message that is visible for one think, unless it is kept.");
    case Part::Enum: return D::tr("A set of names, so that a typo is an error.");
    case Part::Function:
    case Part::Curve:
    case Part::Machine:
    case Part::State:
    case Part::Transition: break;
    }
    return {};
}

} // namespace

void addValueField(Form& form, OpenDocument& document, const Caption& caption, const DeclaredType& type,
                   const Binding<Literal>& binding, const QString& placeholder) {
    const auto get = [=] { return literalText(binding.get()); };
    const auto set = [=](const QString& text) {
        const std::optional<Literal> value = parseLiteral(text, type.base());
        if (value)
            binding.set(*value);
        return value ? QString() : D::tr("That is not a value of type %1.").arg(type.name());
    };
    const auto options = [type, scope = document.contextOf({}).scope] {
        const Enum* named = findNamed(scope()->enums(), type.name());
        return QStringList{{}} + (named ? named->values : QStringList{"false", "true"});
    };
    if (type == expr::Base::Bool || findNamed(document.contextOf({}).scope()->enums(), type.name())) {
        form.choice(caption, options, {get, set}, placeholder.isEmpty() ? D::tr("default") : placeholder);
        return;
    }
    form.checkedText(caption, {get, set}, placeholder);
    if (type == expr::Base::Position || type == expr::Base::Unit || type == expr::Base::Army)
        form.attach(iconButton("geo-alt", D::tr("Pick %1 on the map").arg(caption.label),
                               [=, &document] { emit document.pickWanted(binding.set); }));
}

void addParameterSheet(Form& form, OpenDocument& document, Item owner, const Lens<QList<Declaration>>& list) {
    const RowSymbol symbolOf = valuesOf(document, owner);
    const Column names = symbolColumn(document, [=] { return namesOf(list.get()); }, symbolOf);
    Column types =
        columnOf(list, &Declaration::type,
                 CellFormat<DeclaredType>{&DeclaredType::name, DeclaredType::named, {}, typeNamesOf(document, owner)});
    types.get = [=](int row) { return typeNameOf(list[row].get()); };
    const auto fresh = [](const QList<Declaration>& all) {
        return Declaration{unusedNameIn(all, "value", {}), expr::Base::Number};
    };
    Rows rows = namedRowsOf(document, list, symbolOf, fresh, D::tr("None."));
    rows.move = [=, &document](int from, int to) {
        const auto move = [&](Document& value, Selection&) {
            list.applyTo(value, [&](QList<Declaration>& all) { all.move(from, to); });
        };
        editWithConsent(document, D::tr("Reorder"), move, [&](const Document&) {
            return edits::ofReorderingValues(document.value(),
                                             edits::symbolOf(document.value(), document.selection().machine, owner));
        });
    };
    addSheet(form, new NamedSheet(D::tr("Values that it takes"), {names, types}, rows, symbolOf));
}

void addDeclarationHead(Form& form, OpenDocument& document, Item item, const QString& title, const QString& purpose) {
    form.title(title);
    form.hint(purpose);
    addNameField(form, document, item);
}

void buildDeclarationForm(Form& form, OpenDocument& document, const GameFields& games, Item item) {
    const Lens<Machine> machine = machineLens(document);
    addDeclarationHead(form, document, item, titleOf(item.part), purposeOf(item.part));
    const bool hasGameRules = document.machine().rules == RuleSet::Game;
    if (item.part == Part::Action) {
        const Lens<Action> action = (machine / &Machine::actions)[item.id];
        addExpression(form, action, &Action::preview, document.contextOf({item, Field::Preview}), D::tr("only logged"));
        if (hasGameRules || action.get().previewSeconds != Action().previewSeconds)
            addField(form, action, &Action::previewSeconds);
        addNote(form, action);
        addCodeFields(form, games, action);
        addParameterSheet(form, document, item, action / &Action::parameters);
    } else if (item.part == Part::Event) {
        const Lens<Event> event = (machine / &Machine::events)[item.id];
        if (hasGameRules || !event.get().keep.isEmpty())
            addExpression(form, event, &Event::keep, document.contextOf({item, Field::Keep}),
                          D::tr("seconds; else one think"));
        addKeyFields(form, event);
        addParameterSheet(form, document, item, event / &Event::parameters);
    } else if (item.part == Part::Enum) {
        addEnumSheet(form, document, item, (machine / &Machine::enums)[item.id] / &Enum::values);
    } else {
        const auto list = item.part == Part::Parameter  ? &Machine::parameters
                          : item.part == Part::Variable ? &Machine::variables
                                                        : &Machine::inputs;
        addDatumFields(form, document, games, item, (machine / list)[item.id]);
    }
}

} // namespace sandtable::ui
