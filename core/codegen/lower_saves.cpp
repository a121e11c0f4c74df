#include "codegen/lower_saves.h"

#include "base/lists.h"

#include <QCryptographicHash>

namespace sandtable::codegen {
namespace {

QString savedKey(const Expr& field) {
    return field.group.isEmpty() ? field.name : field.group + '.' + field.name;
}

class Saves {
public:
    explicit Saves(Builder& build)
        : m_build(build), m_module(build.module()), m_state(local("state", m_module.stateType())),
          m_parent(primitive(Primitive::ParentOf, m_state.type, {m_state})) {
        for (const FieldCode& code : std::vector(m_module.fields))
            if (code.isSaved)
                m_fields.push_back(m_build.field(code));
    }

    void defineStore() {
        const Expr name = local("machineName", Base::Text);
        const Expr layout = local("layout", Base::Text);
        Block body = let(name, text(m_module.name)) + let(layout, text(layoutHash())) + put(text("machine"), name) +
                     put(text("layout"), layout) + put(text("clock"), m_build.clock()) +
                     put(text("nextThink"), m_build.nextThink());
        for (int index = 0; index < countOf(m_build.program().parameters); ++index)
            body += storeParameter(index);
        for (const Expr& field : m_fields)
            if (field.group != "parameters")
                body += put(text(savedKey(field)), field);
        const Expr enteredAt = m_build.enteredAt(m_state);
        const Block storeActive = when(equal(m_build.child(m_state), m_build.noState()),
                                       put(keyOf("state."), truth(true)), put(keyOf("inside."), truth(true)));
        body += forEachState(when(m_build.active(m_state), storeActive) +
                             when(negated(equal(enteredAt, neverTime())), put(keyOf("enteredAt."), enteredAt)));
        define("store", m_saved, body);
    }

    void defineRestore(const Block& lookUps) {
        // GDScript goes on after a refusal.
        Block body = when(negated(has(text("clock"))), refuse("this is not a saved game") + runtime("start") + give()) +
                     readText("layout", {}) + let(m_isStrict, equal(local("layout", Base::Text), text(layoutHash()))) +
                     runtime("clear") + take(text("clock"), m_build.clock(), truth(true)) +
                     take(text("nextThink"), m_build.phase(), truth(true));
        for (int index = 0; index < countOf(m_build.program().parameters); ++index)
            body += restoreParameter(index);
        body += lookUps;
        for (const Expr& field : m_fields)
            if (field.group != "parameters")
                body += take(text(savedKey(field)), field, m_isStrict);
        define("restore", m_saved, body + restoreStates(),
               "States and values are saved by name, so a saved game outlives changes to the machine. While its layout "
               "is the same, a value that is absent or of another type means damage.");
    }

    void defineMending(const Block& settle) {
        const Expr active = m_build.active(m_state);
        const Expr isRegion = primitive(Primitive::IsRegion, Base::Bool, {m_state});
        const Expr enteredAt = m_build.enteredAt(m_state);
        const Expr fits =
            both(m_build.active(m_parent), either(isRegion, equal(m_build.child(m_parent), m_build.noState())));
        define("revive", m_state,
               when(active, give()) + runtime("revive", {m_parent}) +
                   when(fits, assign(active, truth(true)) + assign(m_build.child(m_parent), m_state) +
                                  when(equal(enteredAt, neverTime()), assign(enteredAt, m_build.now()))),
               "Makes a state active again, and those around it, without running anything.");
        const Block mend = forEachState(
            when(both(active, equal(m_build.child(m_state), m_build.noState())), m_build.dispatch("fill", m_state),
                 when(both(both(isRegion, negated(active)), m_build.active(m_parent)), runtime("begin", {m_state}))));
        m_build.define({{Family::Runtime, "mend"},
                        mend + settle,
                        "Enters the initial states wherever a saved state no longer exists."});
    }

private:
    void define(const QString& verb, const Expr& parameter, const Block& body, const QString& comment = {}) {
        m_build.define({{Family::Runtime, verb}, body, comment, {parameter}});
    }

    Block forEachState(const Block& body) const { return loop(Does::ForEachState, {}, m_state, body); }
    Expr has(const Expr& key) const { return primitive(Primitive::IsSaved, Base::Bool, {m_saved, key}); }
    static Block refuse(const QString& why) {
        return evaluate(primitive(Primitive::Refuse, Base::Nothing, {text(why)}));
    }

    Expr keyOf(const QString& prefix) const { return primitive(Primitive::KeyOf, Base::Text, {text(prefix), m_state}); }

    Block put(const Expr& key, const Expr& value) const {
        if (engine::isOpaque(value.type))
            return evaluate(primitive(Primitive::PutThing, Base::Nothing,
                                      {m_saved, key, value, text(expr::baseTypeName(value.type.base))}));
        return evaluate(primitive(Primitive::Put, Base::Nothing, {m_saved, key, value, m_module.zeroOf(value.type)}));
    }

    Block take(const Expr& key, const Expr& target, const Expr& isStrict) const {
        if (engine::isOpaque(target.type))
            return assign(target,
                          primitive(Primitive::TakeThing, target.type,
                                    {m_saved, key, target, isStrict, text(expr::baseTypeName(target.type.base))}));
        return assign(target, primitive(Primitive::Take, target.type, {m_saved, key, target, isStrict}));
    }

    /// Into a local of the key's name.
    Block readText(const QString& key, const QString& fallback) const {
        const Expr value = local(key, Base::Text);
        return let(value, text(fallback)) + take(text(key), value, truth(false));
    }

    /// Differs between two versions of a machine unless they save the same keys with the same types.
    QString layoutHash() const {
        QStringList lines;
        for (const Expr& field : m_fields) {
            lines << savedKey(field);
            lines << (field.type.base == Base::Enum ? m_module.enums[field.type.enumIndex].values
                                                    : QStringList{expr::baseTypeName(field.type.base)});
        }
        const QByteArray hash = QCryptographicHash::hash(lines.join('\n').toUtf8(), QCryptographicHash::Sha256);
        return 'L' + QString::fromLatin1(hash.left(6).toHex());
    }

    Expr isOverridden(const Expr& parameter) { return m_build.scratch("isOverridden", parameter.name, Base::Bool); }

    /// A missing position is saved as nothing at all, which would bring a default with coordinates back.
    bool needsMark(int parameter) const {
        return std::holds_alternative<QPointF>(m_build.program().parameters[parameter].initial);
    }

    /// A game can also write to a parameter directly, so one that differs from its default counts as overridden.
    Block storeParameter(int index) {
        const Expr parameter = m_build.parameter(index);
        const Expr isDefault =
            engine::isOpaque(parameter.type)
                ? primitive(Primitive::IsSame, Base::Bool, {parameter, defaultOf(m_build, index)})
                : equal(parameter, literal(m_build.program().parameters[index].initial, parameter.type));
        return when(either(isOverridden(parameter), negated(isDefault)),
                    put(text(savedKey(parameter)), parameter) +
                        (needsMark(index) ? put(text(savedKey(isOverridden(parameter))), truth(true)) : Block()));
    }

    Block restoreParameter(int index) {
        const Expr parameter = m_build.parameter(index);
        const Expr key = text(savedKey(parameter));
        const Expr isMarked = needsMark(index) ? has(text(savedKey(isOverridden(parameter)))) : truth(false);
        return when(either(has(key), isMarked),
                    take(key, parameter, m_isStrict) + assign(isOverridden(parameter), truth(true)));
    }

    Block restoreStates() {
        const Expr top = m_build.state(0);
        const auto revive = [&](const QString& prefix) {
            return forEachState(when(has(keyOf(prefix)), runtime("revive", {m_state})));
        };
        // A machine may have been renamed, or its states, but one that has nothing in common is another.
        const Expr isForeign = both(negated(equal(local("machine", Base::Text), text(m_module.name))),
                                    equal(m_build.child(top), m_build.noState()));
        const Expr enteredAt = keyOf("enteredAt.");
        return forEachState(when(has(enteredAt), take(enteredAt, m_build.enteredAt(m_state), truth(true)))) +
               assign(m_build.active(top), truth(true)) + revive("state.") + revive("inside.") +
               readText("machine", m_module.name) + when(isForeign, refuse("this saved game is another machine's")) +
               runtime("mend");
    }

    Builder& m_build;
    Module& m_module;
    Expr m_state;
    Expr m_parent;
    Expr m_saved = local("saved", savedType);
    Expr m_isStrict = local("isStrict", Base::Bool);
    std::vector<Expr> m_fields;
};

} // namespace

Expr defaultOf(Builder& build, int parameter) {
    const engine::Datum& datum = build.program().parameters[parameter];
    const bool isPoint = std::holds_alternative<QPointF>(datum.initial);
    return build.field({"defaultOf", datum.name, literal(isPoint ? datum.initial : Literal(), datum.type)});
}

void lowerSaves(Builder& build, const Block& lookUps, const Block& settle) {
    Saves saves(build);
    saves.defineStore();
    saves.defineMending(settle);
    saves.defineRestore(lookUps);
}

} // namespace sandtable::codegen
