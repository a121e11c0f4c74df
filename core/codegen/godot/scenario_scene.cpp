// A scenario as a scene: the map, a crew, and a node for each piece.

#include "base/lists.h"
#include "codegen/godot/addon.h"
#include "codegen/godot/terrain.h"
#include "codegen/printing/text.h"
#include "model/team_color.h"

namespace sandtable::codegen::godot {
namespace {

constexpr auto sceneAdvice = "Sandtable writes this scene again in each export, until you save changes to it.";

class ScenarioWriter {
public:
    ScenarioWriter(const Addon& addon, const Document& document, int scenario)
        : m_addon(addon), m_document(document), m_scenario(document.scenarios[scenario]),
          m_pixels(cellPixels / m_scenario.map.scale), m_cells(terrainIndices(m_scenario.map)) {}

    QString text(const QStringList& files) {
        Properties scenes;
        for (int index = 0; index < files.size(); ++index)
            scenes.append({m_document.scenarios[index].name, stringText(files[index])});
        m_scene.node(m_scenario.name, "Node2D",
                     {{"editor_description", stringText((m_scenario.note + "\n\n" + sceneAdvice).trimmed())},
                      {"script", script("nodes/stage.gd")},
                      {"seconds", floatText(m_scenario.seconds)},
                      {"ticks_per_second", QString::number(m_scenario.ticksPerSecond)},
                      {"scenes", dictionaryText(scenes)}});
        addCrew();
        if (m_scenario.hasMap())
            addTerrain(m_scene, m_scenario.map, script("nodes/map.gd"));
        for (int index = 0; index < countOf(m_scenario.pieces); ++index)
            addPiece(index);
        return m_scene.text();
    }

private:
    QString pathOf(const QString& file) const { return "../addons/" + m_addon.folder + '/' + file; }
    QString script(const QString& file) { return m_scene.file("Script", pathOf(file)); }

    void addCrew() {
        Properties colors;
        for (int team = 0; team < countOf(m_scenario.teams); ++team)
            colors.emplace_back(m_scenario.teams[team].name, teamColorText(m_scenario, team));
        m_scene.node("Crew", "Node",
                     {{"script", script("nodes/crew.gd")},
                      {"pixels_per_unit", floatText(m_pixels)},
                      {"scenario", stringText(m_scenario.name)},
                      {"random_seed", QString::number(m_scenario.seed)},
                      {"sight_layers", QString::number(sightLayer)},
                      {"team_colors", dictionaryText(colors)}});
    }

    void addPiece(int index) {
        const Piece& piece = m_scenario.pieces[index];
        QList<QPointF> points;
        for (const QPointF point : piece.allPoints())
            points << (point - piece.at) * m_pixels;
        switch (piece.type) {
        case PieceType::Unit:
        case PieceType::Army:
        case PieceType::Building: addCopies(index); break;
        case PieceType::Place: addMark(piece, "Marker2D", "place", {}); break;
        case PieceType::Route:
        case PieceType::Graph: addMark(piece, "Path2D", "route", {{"curve", curveThrough(points)}}); break;
        case PieceType::Item:
            addMark(piece, "Node2D", "item",
                    {{"kind", stringText(piece.kind)}, {"respawn_seconds", floatText(piece.respawn)}});
            break;
        case PieceType::Zone:
            addMark(piece, "Polygon2D", "zone",
                    {{"color", colorText(0x8a63d2, 0.2)},
                     points.size() > 2 ? std::pair<QString, QString>("polygon", packedText(points))
                                       : std::pair<QString, QString>("radius", floatText(piece.radius * m_pixels))});
            break;
        }
    }

    /// Each point comes after its two handles.
    QString curveThrough(const QList<QPointF>& points) {
        QList<QPointF> data;
        for (const QPointF point : points)
            data << QPointF() << QPointF() << point;
        return m_scene.resource("Curve2D", {{"_data", dictionaryText({{"points", packedText(data)}})},
                                            {"point_count", QString::number(points.size())}});
    }

    void addMark(const Piece& piece, const QString& type, const QString& file, const Properties& own) {
        const Properties common{{"position", vectorText(piece.at * m_pixels)},
                                {"script", script("nodes/" + file + ".gd")}};
        if (m_scene.node(piece.name.isEmpty() ? capitalised(file) : piece.name, type, common + own) != piece.name)
            m_scene.set("metadata/sandtable_name", stringText(piece.name.isEmpty() ? piece.kind : piece.name));
    }

    bool isFree(QPointF spot) const {
        const Map& map = m_scenario.map;
        const QPointF cell = spot / map.scale;
        return cell.x() >= 0 && cell.y() >= 0 && cell.x() < map.width() && cell.y() < map.height() &&
               !map.terrain[m_cells[static_cast<int>(cell.y()) * map.width() + static_cast<int>(cell.x())]].blocked;
    }

    /// The first stands where the piece does, and the others on a sunflower's spiral around it.
    QPointF spotOf(const Piece& piece, int copy) const {
        constexpr double goldenAngle = 2.399963229728653;
        constexpr int tries = 50;
        const double distance = piece.radius * std::sqrt(static_cast<double>(copy) / piece.count);
        for (int turn = copy; turn < copy + tries; ++turn) {
            const QPointF way(std::cos(turn * goldenAngle), std::sin(turn * goldenAngle));
            if (const QPointF spot = piece.at + way * distance; isFree(spot))
                return spot;
        }
        return piece.at;
    }

    void addCopies(int index) {
        const Piece& piece = m_scenario.pieces[index];
        for (int copy = 0; copy < piece.count; ++copy) {
            ++m_agents;
            const QString stem = piece.type == PieceType::Army ? "Army" : piece.kind.isEmpty() ? "Agent" : piece.kind;
            const QString name = piece.name.isEmpty() ? stem + ' ' + QString::number(m_agents)
                                 : copy == 0          ? piece.name
                                                      : piece.name + ' ' + QString::number(copy + 1);
            const QString character = addCharacter(piece, name, spotOf(piece, copy));
            Properties properties = unitProperties(piece);
            if (character != name)
                properties.append({"unit_name", stringText(name)});
            if (copy == 0)
                properties.append({"random_stream", QString::number(index)});
            m_scene.node(piece.machine.isEmpty() ? "Unit" : piece.machine, "Node", properties, character);
        }
    }

    /// An army, or an agent without a map, needs no body.
    QString addCharacter(const Piece& piece, const QString& name, QPointF spot) {
        Properties properties{{"position", vectorText(spot * m_pixels)}};
        if (m_scenario.hasMap() && piece.type != PieceType::Army) {
            if (piece.player)
                properties.emplace_back("is_player", "true");
            return m_scene.node(name, m_scene.file("PackedScene", pathOf("nodes/body_2d.tscn")), properties);
        }
        if (!m_scenario.hasMap() && !piece.machine.isEmpty())
            properties += keysOf(indexNamed(m_document.machines, piece.machine));
        QString character = m_scene.node(name, "Node2D", properties);
        if (m_scenario.hasMap())
            m_scene.node("Token", "Node2D", {{"script", script("nodes/token.gd")}}, character);
        return character;
    }

    Properties unitProperties(const Piece& piece) {
        const int machine = piece.machine.isEmpty() ? none : indexNamed(m_document.machines, piece.machine);
        Properties properties{{"script", script(machine == none ? "nodes/unit.gd" : m_addon.machines[machine].path)}};
        const auto add = [&](bool isWanted, const QString& name, const QString& value) {
            if (isWanted)
                properties.append({name, value});
        };
        const bool isArmy = piece.type == PieceType::Army;
        add(!piece.team.isEmpty(), "team", stringText(piece.team));
        add(!piece.kind.isEmpty(), "kind", stringText(piece.kind));
        add(piece.type != PieceType::Unit || !m_scenario.hasMap(), "role", isArmy ? "2" : "1");
        add(piece.facing != 0, "start_facing", floatText(piece.facing));
        add(piece.level != 1, "start_level", QString::number(piece.level));
        add(piece.respawn > 0 && !isArmy, "respawn_seconds", floatText(piece.respawn));
        add(isArmy, "army_home", stringText(piece.home));
        add(isArmy, "army_range", floatText(piece.radius));
        add(isArmy, "army_strength", QString::number(piece.strength));
        return machine == none ? properties : properties + parametersOf(piece, machine);
    }

    /// `type` is the one in the package.
    QString valueText(const Literal& value, Type type) const {
        const classes::Package& package = m_addon.whole.package;
        if (const auto* point = std::get_if<QPointF>(&value))
            return vectorText(*point);
        if (type == Base::Number)
            return floatText(std::holds_alternative<double>(value) ? std::get<double>(value) : 0);
        if (type == Base::Bool)
            return value == Literal(true) ? "true" : "false";
        if (package.is(type, classes::TypeDefinition::Kind::Enum))
            return QString::number(std::max<qsizetype>(0, package[type].values.indexOf(literalText(value))));
        return stringText(literalText(value));
    }

    Properties parametersOf(const Piece& piece, int machine) const {
        Properties properties;
        for (const Property& property : m_addon.machines[machine].properties) {
            const Literal value = piece.parameters.value(property.parameter->name);
            if (isUnset(value))
                continue;
            const QString text = valueText(value, m_addon.whole.package.symbols[property.field].type);
            if (std::holds_alternative<QPointF>(value))
                properties.emplace_back(property.placeName, stringText({}));
            const bool isPlace = property.base() == Base::Position && !std::holds_alternative<QPointF>(value);
            properties.emplace_back(isPlace ? property.placeName : property.name, text);
        }
        return properties;
    }

    /// Nothing if the machine has no keys.
    Properties keysOf(int index) {
        const Machine& machine = m_document.machines[index];
        Properties inputs;
        for (const int method : ownMethodsOf(m_addon, m_addon.whole.machines[index])) {
            const classes::Symbol& answer = m_addon.whole.package.symbols[method];
            const Declaration* input = findNamed(machine.inputs, answer.name);
            if (!input || input->keys.isEmpty() || answer.type == Base::Position)
                continue;
            Properties values{{QString(), valueText(input->value, answer.type)}};
            for (const auto [key, value] : input->keys.asKeyValueRange())
                values.emplace_back(key, valueText(value, answer.type));
            inputs.emplace_back("sandtable_" + m_addon.printer.nameOf(method), dictionaryText(values));
        }
        Properties events;
        for (const Event& event : machine.events) {
            QStringList keys;
            std::ranges::transform(event.keys, std::back_inserter(keys), stringText);
            if (!keys.isEmpty())
                events.emplace_back(event.name, '[' + keys.join(", ") + ']');
        }
        if (inputs.isEmpty() && events.isEmpty())
            return {};
        return {{"script", script("nodes/keys.gd")},
                {"inputs", dictionaryText(inputs)},
                {"events", dictionaryText(events)}};
    }

    const Addon& m_addon;
    const Document& m_document;
    const Scenario& m_scenario;
    double m_pixels; ///< In a world unit.
    std::vector<std::uint8_t> m_cells;
    SceneText m_scene;
    int m_agents = 0;
};

} // namespace

QString teamColorText(const Scenario& scenario, int team) {
    return colorText(colorIn(scenario.teams[team].color, usualTeamColor(scenario, team)));
}

QString scenarioScene(const Addon& addon, const Document& document, int scenario, const QStringList& files) {
    return ScenarioWriter(addon, document, scenario).text(files);
}

} // namespace sandtable::codegen::godot
