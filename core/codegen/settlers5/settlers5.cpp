#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/games/game_library.h"
#include "codegen/games/games.h"
#include "codegen/runtime_file.h"
#include "codegen/settlers5/settlers5_kinds.h"
#include "codegen/settlers5/settlers5_printer.h"
#include "compiler/inlining.h"
#include "compiler/scenario_check.h"

#include <map>
#include <set>

namespace sandtable::codegen {
namespace {

constexpr int armySlots = 10;
constexpr int mostLeaders = 8;
constexpr int mostPlayers = 8;
constexpr int editorBytes = 128 * 1024;

bool isExportedArmy(const Piece& piece) {
    return piece.type == PieceType::Army && !piece.player;
}

class SettlersExport {
public:
    SettlersExport(const Document& document, const Machine& chosen, Scenario scenario)
        : m_document(document), m_scenario(std::move(scenario)), m_kinds(document.kinds) {
        const auto runs = [&](const QString& machine) {
            return std::ranges::any_of(m_scenario.pieces, [&](const Piece& piece) {
                return isExportedArmy(piece) && !piece.machine.isEmpty() &&
                       (machine.isEmpty() || piece.machine == machine);
            });
        };
        if (!runs({})) {
            makeUpArmyFor(chosen);
        } else {
            for (const Problem& problem : checkScenario(document, m_scenario))
                if (problem.severity == Severity::Error)
                    m_result.errors.push_back(problem);
            if (!runs(chosen.name))
                m_result.notices
                    << Tr::tr("No army of “%1” runs “%2”, so it is left out.").arg(m_scenario.name, chosen.name);
        }
        m_prefix = "ST_" + capitalised(Identifiers().fresh(m_scenario.name));
        for (const char* own : {"now", "thinks", "machine", ""})
            m_keys.of(own, *own == 0 ? "none" : own);
    }

    Generated run() {
        for (const Piece& piece : m_scenario.pieces)
            if (isExportedArmy(piece) && !piece.machine.isEmpty() && !m_modules.contains(piece.machine))
                addMachine(piece.machine);
        if (!m_result.errors.empty())
            return {.errors = m_result.errors};
        for (const Piece& piece : m_scenario.pieces)
            if (isExportedArmy(piece) && piece.armyId >= 0 && !claim(playerOf(piece), piece.armyId))
                fail(piece, Tr::tr("Another army of this player has the id %1.").arg(piece.armyId));
        for (const Piece& piece : m_scenario.pieces)
            if (isExportedArmy(piece))
                addArmy(piece);
        if (!m_result.errors.empty())
            return {.errors = m_result.errors};
        m_result.code = file();
        if (m_result.code.size() > editorBytes)
            m_result.notices << Tr::tr(
                "It is larger than the 128 KB that the map editor takes. Load it with Script.Load.");
        return m_result;
    }

private:
    void makeUpArmyFor(const Machine& machine) {
        const QString name = capitalised(Identifiers().fresh(machine.name));
        m_scenario.name = machine.name;
        m_scenario.teams = {{.name = "Computer", .player = 2}};
        m_scenario.pieces.removeIf([](const Piece& piece) { return piece.type == PieceType::Army; });
        m_scenario.pieces << Piece{.name = name + "Army",
                                   .type = PieceType::Army,
                                   .team = "Computer",
                                   .radius = 3000,
                                   .machine = machine.name,
                                   .strength = mostLeaders};
        m_result.notices << Tr::tr("No army of the scenario runs a machine, so “%1” gets an empty army of player 2.")
                                .arg(machine.name);
    }

    void fail(const Piece& piece, const QString& message) {
        m_result.errors.push_back({.message = Tr::tr("Army “%1”: %2").arg(piece.name, message),
                                   .scenario = m_scenario.id,
                                   .piece = piece.id});
    }

    int playerOf(const Piece& piece) const {
        const int team = indexNamed(m_scenario.teams, piece.team);
        return team >= 0 && m_scenario.teams[team].player != 0 ? m_scenario.teams[team].player : team + 1;
    }

    bool claim(int player, int id) { return !std::exchange(m_slots[{player, id}], true); }

    void needName(const QString& name) {
        const Piece* piece = findNamed(m_scenario.pieces, name);
        if (name.isEmpty() || (piece && isExportedArmy(*piece)))
            return;
        if (!piece || piece->type != PieceType::Route)
            m_scriptNames << name;
        else
            for (int point = 1; point <= piece->points.size() + 1; ++point)
                m_scriptNames << name + QString::number(point);
    }

    /// All that an argument which is worked out in the game could name.
    QStringList textsOf(const Module& module) const {
        QStringList texts;
        const auto add = [&](const Literal& value) {
            if (const auto* text = std::get_if<QString>(&value))
                texts << *text;
        };
        const auto addConstant = [&](const Expr& node) {
            if (node.type == Base::Text || node.type == Type(Base::Enum, kindEnum))
                add(module.valueOf(node).value_or(Literal()));
        };
        for (const FieldCode& field : module.fields)
            addConstant(field.initial);
        for (const Declaration& input : module.machine().inputs)
            add(input.value);
        for (const Piece& piece : m_scenario.pieces)
            if (piece.machine == module.name)
                std::ranges::for_each(piece.parameters, add);
        module.forEachExpr(addConstant);
        return texts;
    }

    /// It is not known which of them the order gets, so none is refused.
    void needWhatCouldBeNamed(const Module& module, Word word, bool isKind) {
        for (const QString& name : textsOf(module)) {
            if (isKind)
                m_kinds.use(name, word);
            else if (findNamed(m_scenario.pieces, name))
                needName(name);
        }
    }

    void checkCall(const Module& module, const Expr& call, const Report& report) {
        const HostMethod& method = module.host[call.index];
        m_mostArguments = std::max(m_mostArguments, countOf(call.operands));
        if (method.role != Role::Sensor && method.role != Role::Order)
            return;
        const std::vector<expr::Parameter>& parameters = descriptorOf(method.word).parameters;
        for (int index = 0; index < std::min(countOf(parameters), countOf(call.operands)); ++index) {
            const Expr& argument = call.operands[index];
            const std::optional<Literal> value = module.valueOf(argument);
            const bool isKind = argument.type == Type(Base::Enum, kindEnum);
            // Armies are found in the script's own table.
            const bool isOnTheMap = parameters[index].refers == expr::Refers::Piece && method.word != Word::ArmyNamed;
            if (!value && (isKind || isOnTheMap))
                needWhatCouldBeNamed(module, method.word, isKind);
            if (!value)
                continue;
            const QString name = literalText(*value);
            const Piece* piece = findNamed(m_scenario.pieces, name);
            QString why;
            if (method.word == Word::IsInZone && piece && piece->points.size() >= 2)
                why = Tr::tr("The export for The Settlers 5 knows only round zones, and “%1” is not one.").arg(name);
            else if (isOnTheMap)
                needName(name);
            else if (isKind)
                why = m_kinds.use(name, method.word);
            else if (method.word == Word::SetStrength && std::get<double>(*value) >= mostLeaders + 1)
                why = Tr::tr("The game steers no more than 8 leaders in an army.");
            if (!why.isEmpty())
                report.error(ProblemCode::Structure, call.user(), why);
        }
    }

    /// A designer's own line of Lua may call the library, and has no header to say so.
    void needCallsIn(const QString& line) {
        for (const GameLibrary::Part& part : m_library.parts())
            if (!part.name.isEmpty() && line.contains("game." + part.name))
                m_libraryNames << part.name;
    }

    void addMachine(const QString& name) {
        const Machine* machine = findNamed(m_document.machines, name);
        if (!machine)
            return;
        const engine::Compiled compiled = compileForExport(m_document, *machine);
        m_result.errors.insert(m_result.errors.end(), compiled.problems.begin(), compiled.problems.end());
        Module& module = m_modules[name];
        if (!compiled.runs())
            return;
        module = moduleOf(compiled.program, name, settlersStyle);
        const Report report{compiled.program->machine, m_result.errors};
        m_library.reportMissing(module, Tr::tr("The Settlers 5"), report);
        m_libraryNames += libraryNames(module);
        if (module.hasClaims())
            m_libraryNames += {"countHolders", "addHolder", "removeHolder"};
        for (const HostMethod& method : module.host)
            if (method.role == Role::Input && method.task != none)
                m_result.notices << noticeOfTimedTask(module, method);
        for (const Declaration& input : report.machine.inputs)
            needCallsIn(input.code.of("settlers5"));
        for (const Action& action : report.machine.actions)
            needCallsIn(action.code.of("settlers5"));
        for (const engine::EventCode& event : module.program->events)
            m_mostArguments = std::max(m_mostArguments, event.values.count + 2);
        for (const Expr& call : module.code.requests)
            if (call.user().part != Part::Parameter)
                checkCall(module, call, report);
        m_machines += SettlersPrinter(module, m_prefix, m_keys).machineCode(report, m_toFillIn);
        engine::blameOwnParts(*machine, report.machine, m_result.errors);
    }

    /// Gives the lines of its table, and adds the statements that find what its parameters name.
    QString machineEntries(const Piece& piece) {
        Module module = m_modules[piece.machine];
        if (!module.program)
            return {};
        const QList<Declaration>& declared = module.machine().parameters;
        for (FieldCode& field : module.fields) {
            const Declaration* parameter = field.group == "parameters" ? findNamed(declared, field.name) : nullptr;
            if (!parameter)
                continue;
            const Literal own = piece.parameters.value(field.name);
            const Literal value = isUnset(own) ? parameter->value : own;
            const Type type = field.initial.type;
            const bool isName = std::holds_alternative<QString>(value);
            if (isName && type != Base::Army &&
                (engine::isOpaque(type) || (type == Base::Text && findNamed(m_scenario.pieces, literalText(value)))))
                needName(literalText(value));
            if (isUnset(own))
                continue;
            if (isName && engine::isOpaque(type)) {
                m_libraryNames << descriptorOf(engine::lookUpWord(type)).name;
                m_lookUps += QString("%1.armies[%2].parameters.%3 = %1.game.%4(nil, %5)\n")
                                 .arg(m_prefix, QString::number(m_armyCount), m_keys.of(field.name),
                                      m_libraryNames.last(), settlersString(literalText(own)));
            } else {
                field.initial = literal(module, own, type);
            }
        }
        return SettlersPrinter(module, m_prefix, m_keys).armyEntries();
    }

    void addArmy(const Piece& piece) {
        const int player = playerOf(piece);
        int id = piece.armyId;
        if (id < 0)
            for (id = 0; !claim(player, id);)
                ++id;
        if (player < 1 || player > mostPlayers)
            fail(piece, Tr::tr("It needs a team whose player is from 1 to 8."));
        if (id >= armySlots)
            fail(piece, Tr::tr("Its id would be %1, but a player's armies have the ids 0 to 9.").arg(id));
        if (std::max(piece.strength, countOf(piece.troops)) > mostLeaders)
            fail(piece, Tr::tr("The game steers no more than 8 leaders in an army."));
        for (const QString& kind : piece.troops)
            if (const QString why = m_kinds.use(kind, Word::Enlarge); !why.isEmpty())
                fail(piece, why);
        const QString home = piece.home.isEmpty() ? piece.name : piece.home;
        if (home.isEmpty())
            fail(piece, Tr::tr("It needs a name or a home, by which the script finds where it stands."));
        m_scriptNames << home;
        m_players.insert(player);
        ++m_armyCount;

        // The game takes even `false` for true, so `beAgressive` is left out instead.
        QSet<QString> features;
        if (piece.aggressive)
            features << "aggressive";
        if (piece.armyId >= 0)
            features << "fixedId";
        if (piece.respawn > 0 && !piece.troops.isEmpty())
            features << "respawns";
        const QString function = m_functions.fresh("new " + piece.name);
        const QString code = fillTemplate(runtimeFile("settlers5/army.lua"),
                                          {{"Prefix", m_prefix},
                                           {"Function", function},
                                           {"Name", settlersString(piece.name)},
                                           {"Player", QString::number(player)},
                                           {"Id", QString::number(id)},
                                           {"Strength", QString::number(piece.strength)},
                                           {"Range", numberText(piece.radius)},
                                           {"Troops", settlersList(piece.troops)},
                                           {"Respawn", numberText(piece.respawn)},
                                           {"machine", piece.machine.isEmpty() ? QString() : machineEntries(piece)}},
                                          features);
        if (isTooLargeToSave(code))
            fail(piece, Tr::tr("Its machine has more data than The Settlers 5 can set up in one function."));
        m_armies += code + '\n';
        m_setup += QString("%1.enlist(%1.%2(), %3)\n").arg(m_prefix, function, settlersString(home));
    }

    /// What the teams of a player have of one of the game's resources.
    double stockOf(int player, const QString& resource) const {
        double amount = 0;
        for (const Team& team : m_scenario.teams)
            if (playerOf({.team = team.name}) == player)
                for (auto stock = team.resources.begin(); stock != team.resources.end(); ++stock)
                    amount += stock.key().toLower().replace("ph", "f") == resource ? stock.value() : 0;
        return amount;
    }

    QString playersCode() const {
        QString code;
        for (const int player : m_players) {
            QStringList amounts;
            for (const QString resource : {"gold", "clay", "wood", "stone", "iron", "sulfur"})
                if (const double amount = stockOf(player, resource); amount != 0)
                    amounts << resource + " = " + numberText(amount);
            code += QString("%1.enableAi(%2, %3)\n")
                        .arg(m_prefix, QString::number(player),
                             amounts.isEmpty() ? "{}" : "{ " + amounts.join(", ") + " }");
        }
        return code;
    }

    QString idsCode() const {
        QString code;
        for (const auto& [slot, isTaken] : m_slots)
            code += QString("{ player = %1, id = %2 },\n").arg(slot.first).arg(slot.second);
        return code;
    }

    QString piecesCode() const {
        QString code;
        for (const Piece& piece : m_scenario.pieces) {
            if (piece.type == PieceType::Route)
                code += "{ name = " + settlersString(piece.name) +
                        ", points = " + QString::number(piece.points.size() + 1) + " },\n";
            else if (piece.type == PieceType::Zone)
                code += "{ name = " + settlersString(piece.name) +
                        ", points = 0, radius = " + numberText(piece.radius) + " },\n";
        }
        return code;
    }

    QString file() {
        m_scriptNames.removeDuplicates();
        m_result.notices
            << Tr::tr("Call %1.Setup() from FirstMapAction, and set the players' diplomacy there.").arg(m_prefix)
            << Tr::tr("The map needs entities with these script names: %1.").arg(m_scriptNames.join(", "));
        if (!m_toFillIn.isEmpty())
            m_result.notices << Tr::tr("Fill in the functions marked TODO: %1.").arg(m_toFillIn.join(", "));
        QStringList values;
        QStringList unpacked;
        for (int index = 1; index <= m_mostArguments; ++index) {
            unpacked << QString("values[%1]").arg(index);
            if (index > 2)
                values << QString("value%1").arg(index - 2);
        }
        QHash<QString, QString> parts{
            {"Prefix", m_prefix},
            {"banner",
             settlersComment(m_scenario.name + ", exported from Sandtable. Change it there and export it again.\n" +
                             m_scenario.note)},
            {"notices",
             settlersComment("The map needs entities with these script names: " + m_scriptNames.join(", ") + '.')},
            {"pieces", piecesCode()},
            {"kinds", m_kinds.rows()},
            {"ids", idsCode()},
            {"ScriptNames", settlersList(m_scriptNames)},
            {"setup", m_kinds.checks(m_prefix) + playersCode() + m_setup + m_lookUps},
            {"armies", m_armies},
            {"machines", m_machines},
            {"Values", values.join(", ")},
            {"Unpacked", unpacked.join(", ")}};
        parts["library"] = fillTemplate(m_library.codeFor(m_libraryNames), parts);
        return fillTemplate(runtimeFile("settlers5/frame.lua"), parts);
    }

    const Document& m_document;
    Scenario m_scenario;
    SettlersKinds m_kinds;
    Generated m_result;
    const GameLibrary m_library{"settlers5/library.lua"};
    QStringList m_libraryNames; ///< Of the parts that are called.
    QString m_prefix;
    Identifiers m_keys{luaKeywords};
    Identifiers m_functions;
    std::map<QString, Module> m_modules;
    std::map<std::pair<int, int>, bool> m_slots;
    QStringList m_scriptNames;
    QStringList m_toFillIn;
    std::set<int> m_players; ///< Those with armies.
    QString m_machines;
    QString m_armies;
    QString m_setup;
    QString m_lookUps;
    int m_armyCount = 0;
    int m_mostArguments = 3;
};

} // namespace

Generated settlers5(const Document& document, const Machine& machine, const Scenario& scenario) {
    return SettlersExport(document, machine, scenario).run();
}

} // namespace sandtable::codegen
