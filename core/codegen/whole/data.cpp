// The document's tables and scenarios, as code that fills in the classes of scenario.ts.

#include "base/lists.h"
#include "base/name_index.h"
#include "codegen/whole/parts.h"
#include "model/keywords.h"

#include <ranges>

namespace sandtable::codegen {
namespace {

using classes::assignment;
using classes::declaration;
using ir::evaluate;
using ir::give;

/// Sets the fields of one object, but for those that have their default.
class Filler {
public:
    Filler(Package& package, Expr object, Block& block)
        : m_package(package), m_object(std::move(object)), m_block(block) {}

    Filler& set(const char* name, const Expr& value) {
        const Expr field = m_package.use(m_object, name);
        const Expr& usual = m_package.symbols[field.index].initial;
        if (value.form != usual.form || value.constant != usual.constant || !value.operands.empty())
            m_block += assignment(field, value);
        return *this;
    }
    Filler& set(const char* name, double value) { return set(name, ir::number(value)); }
    Filler& set(const char* name, int value) { return set(name, ir::number(value)); }
    Filler& set(const char* name, bool value) { return set(name, ir::truth(value)); }
    Filler& set(const char* name, const QString& value) { return set(name, m_package.text(value)); }
    Filler& set(const char* name, const QStringList& values) { return set(name, m_package.textList(values)); }
    Filler& set(const char* name, const Resources& amounts) {
        for (const auto [resource, amount] : amounts.asKeyValueRange())
            m_block += evaluate(builtin(Builtin::Set, Base::Nothing,
                                        {m_package.use(m_object, name), m_package.text(resource), ir::number(amount)}));
        return *this;
    }

private:
    Package& m_package;
    Expr m_object;
    Block& m_block;
};

class DataBuilder {
public:
    DataBuilder(Whole& whole, const Document& document)
        : m_whole(whole), m_package(whole.package), m_document(document),
          m_machines(positionsOf(namesOf(document.machines))) {}

    void addTables() {
        addTable("kinds", m_document.kinds, [this](Filler& row, const UnitKind& kind) {
            row.set("kind", kindNamed(kind.name)).set("code", kind.code);
            row.set("health", kind.health).set("regeneration", kind.regeneration);
            row.set("mana", kind.mana).set("manaRegeneration", kind.manaRegeneration);
            row.set("speed", kind.speed).set("moving", keywordFor(kind.moving)).set("moves", kind.moves);
            row.set("thrust", kind.thrust).set("sideForce", kind.sideForce);
            row.set("sight", kind.sight).set("cone", kind.cone);
            row.set("reach", kind.range).set("damage", kind.damage).set("reload", kind.reload);
            row.set("soldiers", kind.soldiers).set("hero", kind.hero).set("skills", kind.skills);
            row.set("tiers", kind.tiers).set("tierCodes", kind.tierCodes);
            row.set("training", kind.training).set("trainedAt", kind.trainedAt);
            row.set("cost", kind.cost).set("soldierCost", kind.soldierCost).set("bounty", kind.bounty);
        });
        addTable("skills", m_document.skills, [this](Filler& row, const Skill& skill) {
            row.set("name", skill.name).set("code", skill.code).set("order", skill.order);
            row.set("target", keywordFor(skill.target)).set("effect", keywordFor(skill.effect));
            row.set("amount", skill.amount).set("cost", skill.cost).set("cooldown", skill.cooldown);
            row.set("reach", skill.range).set("radius", skill.radius).set("level", skill.level);
            row.set("duration", skill.duration).set("boosts", keywordFor(skill.boosts));
            row.set("becomes", kindNamed(skill.becomes)).set("buffCode", skill.buffCode);
        });
        addTable("items", m_document.items, [](Filler& row, const ItemKind& item) {
            row.set("name", item.name).set("code", item.code).set("category", keywordFor(item.category));
            row.set("amount", item.amount).set("skill", item.skill);
        });
        Symbol& machineOf = table("machineOf");
        for (const UnitKind& kind : m_document.kinds)
            if (const MachineClass* machine = machineNamed(kind.machine))
                machineOf.body += ir::when(ir::equal(machineOf.parameters[0], kindNamed(kind.name)),
                                           give(builtin(Builtin::New, machine->type)));
        machineOf.body += give(classes::zeroOf(machineOf.type));
        Symbol& byName = table("machineNamed");
        for (const MachineClass& machine : m_whole.machines)
            byName.body += ir::when(ir::equal(byName.parameters[0], m_package.text(machine.program->machine.name)),
                                    give(builtin(Builtin::New, machine.type)));
        byName.body += give(classes::zeroOf(byName.type));
    }

    void addScenario(const Scenario& scenario) {
        const Type type = m_package.add({.name = scenario.name + " Scenario",
                                         .file = "data",
                                         .comment = scenario.note,
                                         .base = m_package.typeNamed("Scenario").enumIndex});
        m_whole.scenarios.push_back(type);
        const Expr self = builtin(Builtin::This, type);
        Block body;
        Filler own(m_package, self, body);
        own.set("name", scenario.name).set("cell", scenario.map.scale).set("turns", scenario.turns);
        own.set("waveTeam", scenario.waveTeam).set("loopWaves", scenario.loopWaves);
        // Backwards, so that where two speak of the same teams, the first counts.
        for (const Relation& relation : scenario.diplomacy | std::views::reverse)
            body += evaluate(m_package.use(self, "setStance",
                                           {m_package.text(relation.team), m_package.text(relation.other),
                                            m_package.text(keywordFor(relation.stance))}));
        const Expr piece = m_package.local("piece", m_package.typeNamed("Piece"));
        for (const Piece& placed : scenario.pieces)
            body += making(piece, placed, &placed == &scenario.pieces.front()) +
                    evaluate(m_package.use(self, "add", {piece}));
        for (const Wave& wave : scenario.waves)
            body += evaluate(builtin(Builtin::Push, Base::Nothing, {m_package.use(self, "waves"), planOf(wave)}));
        m_package.add(type, {.kind = Symbol::Kind::Constructor, .body = std::move(body)});
        addMachineFor(type, scenario);
    }

private:
    Symbol& table(const char* name) { return m_package.symbols[m_package.member(m_package.typeNamed("Tables"), name)]; }
    Expr kindNamed(const QString& name) const { return m_package.valueOf(m_package.typeNamed("Kind"), name); }

    const MachineClass* machineNamed(const QString& name) const {
        const int index = name.isEmpty() ? none : m_machines.value(name, none);
        return index == none ? nullptr : &m_whole.machines[index];
    }

    template <class Row, class Fill>
    void addTable(const char* name, const QList<Row>& rows, const Fill& fill) {
        Symbol& method = table(name);
        const Type type = m_package[method.type].parts[0];
        const Expr all = m_package.local("rows", method.type);
        const Expr row = m_package.local("row", type);
        method.body = declaration(all, m_package.list(type, {}));
        for (const Row& source : rows) {
            method.body += (&source == &rows.front() ? declaration : assignment)(row, builtin(Builtin::New, type));
            Filler filler(m_package, row, method.body);
            fill(filler, source);
            method.body += evaluate(builtin(Builtin::Push, Base::Nothing, {all, row}));
        }
        method.body += give(all);
    }

    Block making(const Expr& local, const Piece& piece, bool isFirst) {
        const Expr made =
            builtin(Builtin::New, local.type,
                    {m_package.text(piece.name), m_package.text(keywordFor(piece.type)), classes::pointOf(piece.at)});
        Block block = (isFirst ? declaration : assignment)(local, made);
        ThinVector<Expr> points;
        std::ranges::transform(piece.points, std::back_inserter(points), classes::pointOf);
        Filler filler(m_package, local, block);
        piece.type == PieceType::Item ? filler.set("item", piece.kind) : filler.set("kind", kindNamed(piece.kind));
        filler.set("points", m_package.list(Base::Position, points)).set("radius", piece.radius);
        filler.set("team", piece.team).set("facing", piece.facing).set("level", piece.level).set("count", piece.count);
        filler.set("player", piece.player).set("respawn", piece.respawn).set("home", piece.home);
        filler.set("strength", piece.strength).set("aggressive", piece.aggressive).set("troops", piece.troops);
        return block;
    }

    Expr planOf(const Wave& wave) {
        const Type type = m_package.typeNamed("WaveGroup");
        ThinVector<Expr> groups;
        for (const WaveGroup& group : wave.groups)
            groups.insert(groups.end(),
                          builtin(Builtin::New, type,
                                  {kindNamed(group.kind), ir::number(group.count), ir::number(group.interval),
                                   m_package.textList(group.start.isEmpty() ? wave.start : group.start),
                                   m_package.textList(group.goal.isEmpty() ? wave.goal : group.goal)}));
        return builtin(Builtin::New, m_package.typeNamed("WavePlan"),
                       {ir::number(wave.delay), m_package.list(type, groups)});
    }

    void addMachineFor(Type type, const Scenario& scenario) {
        Symbol method = m_package.symbols[m_package.member(type, "machineFor")];
        Block body;
        for (int index = 0; index < scenario.pieces.size(); ++index)
            if (const MachineClass* machine = machineNamed(scenario.pieces[index].machine))
                body += ir::when(ir::equal(method.parameters[0], ir::number(index)),
                                 starting(*machine, scenario.pieces[index], method.parameters[1]));
        method.body = body + method.body;
        method.comment.clear();
        m_package.add(type, std::move(method), true);
    }

    Block starting(const MachineClass& machine, const Piece& piece, const Expr& host) {
        const Expr made = builtin(Builtin::New, machine.type);
        if (piece.parameters.isEmpty())
            return give(made);
        const Expr local = m_package.local("machine", machine.type);
        Block block = declaration(local, made);
        for (int index = 0; index < countOf(machine.program->parameters); ++index) {
            const engine::Datum& parameter = machine.program->parameters[index];
            const Literal value = piece.parameters.value(parameter.name);
            const Expr field =
                m_package.use(m_package[machine.parameters].members[index], m_package.use(local, "parameters"));
            if (engine::isOpaque(parameter.type) && std::holds_alternative<QString>(value))
                block += assignment(
                    field, m_package.use(methodOfWord(m_package, engine::lookUpWord(parameter.type), {Base::Text}),
                                         host, {m_package.text(literalText(value))}));
            else if (!isUnset(value))
                block += assignment(field, constantOf(m_package, value, field.type));
        }
        return block + give(local);
    }

    Whole& m_whole;
    Package& m_package;
    const Document& m_document;
    QHash<QString, int> m_machines;
};

} // namespace

void addData(Whole& whole, const Document& document) {
    DataBuilder builder(whole, document);
    builder.addTables();
    for (const Scenario& scenario : document.scenarios)
        builder.addScenario(scenario);
}

} // namespace sandtable::codegen
