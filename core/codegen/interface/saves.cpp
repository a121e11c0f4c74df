#include "base/lists.h"
#include "codegen/interface/building.h"

#include <QCryptographicHash>

namespace sandtable::codegen {
namespace {

/// States and values are saved by name, so a saved game outlives changes to the machine. While the machine's layout is
/// the same, a value that is absent or of another type means damage.
class Saves {
public:
    Saves(Module& module, const Style& style, const Clock& clock, const ThinVector<Expr>& defaults)
        : m_module(module), m_program(*module.program), m_style(style), m_clock(clock), m_defaults(defaults) {
        for (int index = 0; index < countOf(module.fields); ++index)
            if (!module.fields[index].key.isEmpty() && module.fields[index].group != "parameters")
                (module.fields[index].length > 0 ? m_arrays : m_values).push_back(index);
        for (const engine::Datum& parameter : m_program.parameters)
            m_overrides.push_back(addField(module, {"isOverridden", parameter.name, ir::truth(false)}));
        m_layout = layoutHash();
    }

    Block store() {
        Block body = put(text("machine"), text(m_module.name)) + put(text("layout"), text(m_layout));
        if (hasClock())
            body += put(text("clock"), m_clock.seconds) + put(text("nextThink"), m_clock.nextThink);
        for (int index = 0; index < countOf(m_program.parameters); ++index)
            body += storeParameter(index);
        for (const int index : m_values)
            body += storeField(index);
        for (const int index : m_arrays)
            body += storeArray(index);
        if (m_module.isFlat())
            return std::move(body) + put(keyOf("state.", fieldAt(m_module, 0)), ir::truth(true));
        return std::move(body) + storeActive(Foreign::Leaves, "state.") + storeActive(Foreign::States, "inside.");
    }

    Block restore(const Block& lookUps) {
        Block body = declare(m_isStrict, equal(savedText("layout", {}), text(m_layout)));
        if (hasClock())
            body = refuseWhatIsNoSave() + body + take(text("clock"), m_clock.seconds, ir::truth(true)) +
                   take(text("nextThink"), m_clock.phase, ir::truth(true));
        for (int index = 0; index < countOf(m_program.parameters); ++index)
            body += restoreParameter(index);
        body += lookUps;
        for (const int index : m_values)
            body += take(text(m_module.fields[index].key), fieldAt(m_module, index), m_isStrict);
        body += checkCounts();
        for (const int index : m_arrays)
            body += restoreArray(index);
        // A machine may have been renamed, or its states, but one that has nothing in common is another.
        const Expr isAnother = both(equal(fieldAt(m_module, 0), ir::stateNumber(engine::noState)),
                                    differs(savedText("machine", m_module.name), text(m_module.name)));
        const int complete = m_module.code.find(ir::Role::Complete);
        return std::move(body) +
               when(m_clock.isStarted,
                    reviveStates() + when(isAnother, refuse("this saved game is another machine's")) + m_clock.setNow +
                        (complete == none ? Block()
                                          : ir::evaluate(call(m_module.code, complete,
                                                              m_style.records ? ThinVector{has(text("isReload"))}
                                                                              : ThinVector<Expr>()))));
    }

    const Expr& saved() const { return m_saved; }

private:
    Expr text(const QString& value) const { return literal(m_module, value); }
    Expr has(const Expr& key) const { return foreign(Foreign::IsSaved, Base::Bool, {m_saved, key}); }
    Block refuse(const QString& why) const {
        return ir::evaluate(foreign(Foreign::Refuse, Base::Nothing, {text(why)}));
    }
    bool hasClock() const { return m_style.interface != Interface::InCrew; }
    Block refuseWhatIsNoSave() const {
        const Block startInstead = ir::evaluate(call(m_module.code, m_module.start)) + ir::give();
        return when(negated(has(text("clock"))),
                    refuse("this is not a saved game") + (m_style.stopsAtErrors ? Block() : startInstead));
    }
    Expr keyOf(const QString& prefix, const Expr& state) const {
        return foreign(Foreign::KeyOf, Base::Text, {text(prefix), state});
    }

    Block put(const Expr& key, const Expr& value) const {
        if (engine::isOpaque(value.type))
            return ir::evaluate(foreign(Foreign::PutThing, Base::Nothing,
                                        {m_saved, key, value, text(expr::baseTypeName(value.type.base))}));
        return ir::evaluate(foreign(Foreign::Put, Base::Nothing, {m_saved, key, value}));
    }

    /// What a dynamically typed game has set may be missing, or only count as true.
    Block storeField(int index) const {
        const Expr field = fieldAt(m_module, index);
        const bool isGames = index < countOf(m_program.layout) && m_program.datumOf(m_program.layout[index]);
        const Expr value = isGames && field.type == Base::Bool ? foreign(Foreign::Truth, Base::Bool, {field})
                           : !isGames || m_module.fields[index].group == "parameters"
                               ? field
                               : orElse(field, literal(m_module, m_module.zeroOf(field.type), field.type));
        return put(text(m_module.fields[index].key), value);
    }

    Expr taken(const Expr& key, const Expr& fallback, const Expr& isStrict) const {
        if (engine::isOpaque(fallback.type))
            return foreign(Foreign::TakeThing, fallback.type,
                           {m_saved, key, fallback, m_style.isTyped ? isStrict : ir::truth(false),
                            text(expr::baseTypeName(fallback.type.base))});
        return foreign(Foreign::Take, fallback.type, {m_saved, key, fallback, isStrict});
    }

    Block take(const Expr& key, const Expr& target, const Expr& isStrict) const {
        return assign(target, taken(key, target, isStrict));
    }

    /// Only those that are in use are saved.
    Block forEachElement(int array, const std::function<Block(const Expr& key)>& each) const {
        const Expr key = foreign(Foreign::KeyAt, Base::Text, {text(m_module.fields[array].key + '.'), m_place});
        return (array == m_arrays.front() ? declare(m_place, ir::number(0)) : assign(m_place, ir::number(0))) +
               loopWhile(below(m_place, lengthInUse(m_module, array)), each(key) + increase(m_place));
    }

    Block storeArray(int array) const {
        const Expr value = element(fieldAt(m_module, array), m_place);
        return forEachElement(array, [&](const Expr& key) {
            return put(key, value.type == Base::Bool ? foreign(Foreign::Truth, Base::Bool, {value}) : value);
        });
    }

    /// A value that an event has gained has its default.
    Block restoreArray(int array) const {
        const engine::Slot& slot = m_program.layout[array];
        const Expr fallback = slot.kind == engine::SlotKind::Queued
                                  ? m_module.fields[m_program.eventValues[slot.subject].slot].initial
                                  : m_module.fields[array].initial;
        return forEachElement(array, [&](const Expr& key) {
            return setElement(fieldAt(m_module, array), m_place, taken(key, fallback, m_isStrict));
        });
    }

    /// A damaged count would lead outside its array.
    Block checkCounts() const {
        using enum engine::SlotKind;
        Block block;
        for (int index = 0; index < countOf(m_program.layout); ++index) {
            const engine::SlotKind kind = m_program.layout[index].kind;
            if (kind != Waiting && kind != Arrived && kind != OwnSends && kind != Resting)
                continue;
            const Expr count = fieldAt(m_module, index);
            const Expr most = ir::number(kind == Resting ? limits::restingMembers : limits::keptEvents);
            const Expr whole = ir::primitive(ir::Primitive::Floor, {ir::primitive(ir::Primitive::Abs, {count})});
            block += when(either(differs(count, whole), below(most, count)),
                          assign(count, ir::number(0)) +
                              refuse("the saved " + m_module.fields[index].key + " is absent or damaged"));
        }
        return block;
    }

    Expr savedText(const QString& key, const QString& fallback) const {
        return foreign(Foreign::Take, Base::Text, {m_saved, text(key), text(fallback), ir::truth(false)});
    }

    /// Differs between two versions of a machine unless they save the same keys with the same types.
    QString layoutHash() const {
        const auto linesAfter = [](const QStringList& lines) {
            return (QStringList{QString()} + lines).join('\n').toUtf8();
        };
        const QByteArray states = linesAfter(stateNames(m_program.machine));
        QCryptographicHash hash(QCryptographicHash::Sha256);
        QByteArray separator;
        for (const FieldCode& field : m_module.fields) {
            const Type type = field.initial.type;
            if (field.key.isEmpty())
                continue;
            hash.addData(std::exchange(separator, "\n") + field.key.toUtf8());
            hash.addData(type == ir::stateType
                             ? states
                             : linesAfter(type.base == Base::Enum ? m_program.enums[type.enumIndex].values
                                                                  : QStringList{expr::baseTypeName(type.base)}));
        }
        return 'L' + QString::fromLatin1(hash.result().left(6).toHex());
    }

    /// A missing position is saved as nothing at all, which would bring a default with coordinates back.
    std::optional<Expr> markOf(int parameter) const {
        const engine::Datum& datum = m_program.parameters[parameter];
        return std::holds_alternative<QPointF>(datum.initial) ? std::optional(text("isOverridden." + datum.name))
                                                              : std::nullopt;
    }

    /// A game can also write to a parameter directly, so one that differs from its default counts as overridden.
    Block storeParameter(int index) const {
        const int slot = m_program.parameters[index].slot;
        const Expr parameter = fieldAt(m_module, slot);
        const Expr isDefault =
            engine::isOpaque(parameter.type)
                ? foreign(Foreign::IsSame, Base::Bool, {parameter, m_defaults[index]})
                : equal(parameter,
                        m_defaults[index].form == Form::Slot ? m_defaults[index] : m_module.fields[slot].initial);
        return when(either(m_overrides[index], negated(isDefault)),
                    storeField(slot) + (markOf(index) ? put(*markOf(index), ir::truth(true)) : Block()));
    }

    Block restoreParameter(int index) const {
        const int slot = m_program.parameters[index].slot;
        const Expr key = text(m_module.fields[slot].key);
        return when(either(has(key), markOf(index) ? has(*markOf(index)) : ir::truth(false)),
                    take(key, fieldAt(m_module, slot), m_isStrict) + assign(m_overrides[index], ir::truth(true)));
    }

    Block storeActive(Foreign list, const QString& prefix) const {
        return forEach(
            m_state, foreign(list, Base::Group),
            when(call(m_module.code, m_module.isIn, {m_state}), put(keyOf(prefix, m_state), ir::truth(true))));
    }

    /// The innermost first, in case they have been moved.
    Block reviveStates() const {
        ThinVector<ir::Arm> parents;
        for (int function = 0; function < countOf(m_module.code.functions); ++function)
            if (const Function& revive = m_module.code.functions[function]; revive.role == ir::Role::Revive)
                parents.push_back(
                    {ir::stateNumber(revive.subject), ir::evaluate(call(m_module.code, function, {m_state}))});
        if (parents.empty())
            return {};
        std::ranges::sort(parents, {}, [](const ir::Arm& arm) { return arm.when.constant.index(); });
        Block atTop = std::move(parents.front().body);
        parents.erase(parents.begin());
        const int revive = m_module.code.add(
            Function{.name = "revive",
                     .body = switchOn(foreign(Foreign::ParentOf, ir::stateType, {m_state}), std::move(parents),
                                      std::move(atTop)),
                     .parameters = {m_state},
                     .comment = "Makes a state active again, and those around it, without running anything."});
        Block block;
        for (const char* prefix : {"state.", "inside."})
            block += forEach(m_state, foreign(Foreign::States, Base::Group),
                             when(has(keyOf(prefix, m_state)), ir::evaluate(call(m_module.code, revive, {m_state}))));
        return block;
    }

    Module& m_module;
    const engine::Program& m_program;
    const Style& m_style;
    const Clock& m_clock;
    const ThinVector<Expr>& m_defaults;
    Expr m_saved = local(m_module, "saved", savedType);
    Expr m_state = local(m_module, "name", ir::stateType);
    Expr m_isStrict = local(m_module, "is strict", Base::Bool);
    Expr m_place = local(m_module, "place", Base::Number);
    std::vector<int> m_arrays;
    std::vector<int> m_values; ///< The fields that are always saved.
    ThinVector<Expr> m_overrides;
    QString m_layout;
};

} // namespace

Expr lengthInUse(const Module& module, int array) {
    const engine::Program& program = *module.program;
    const engine::Slot& slot = program.layout[array];
    if (slot.kind == engine::SlotKind::RestingMember || slot.kind == engine::SlotKind::RestingSince)
        return fieldAt(module, program.states[slot.subject].restingSlot);
    const engine::QueueCode& queue =
        program.events[slot.kind == engine::SlotKind::Queued ? eventOfValue(program, slot.subject) : slot.subject]
            .queue;
    const Expr waiting = fieldAt(module, queue.waitingSlot);
    return slot.kind == engine::SlotKind::Queued ? plus(waiting, fieldAt(module, queue.arrivedSlot)) : waiting;
}

void addSaves(Module& module, const Style& style, const Clock& clock, const ThinVector<Expr>& defaults,
              const Block& lookUps) {
    Saves saves(module, style, clock, defaults);
    Block store = saves.store();
    Block restore = saves.restore(lookUps);
    module.store = module.code.add(
        Function{.name = "store", .body = std::move(store), .parameters = {saves.saved()}, .isRoot = true});
    module.restore = module.code.add(Function{.name = "restore",
                                              .body = std::move(restore),
                                              .parameters = {saves.saved()},
                                              .isRoot = true,
                                              .beginsThink = true});
}

} // namespace sandtable::codegen
