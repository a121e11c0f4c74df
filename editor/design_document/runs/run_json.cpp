#include "design_document/runs/run_json.h"

#include "base/lists.h"
#include "base/xml.h"
#include "render/emblems.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sandtable::design {
namespace {

template <class List, class Convert>
QJsonArray arrayOf(const List& items, const Convert& convert) {
    QJsonArray array;
    for (const auto& item : items)
        array.append(convert(item));
    return array;
}

QJsonValue timeJson(Milliseconds time) {
    return static_cast<qint64>(time);
}

QJsonArray trackJson(const Track& track) {
    QJsonArray steps;
    Track::Key last;
    for (const Track::Key& key : track.keys()) {
        steps << timeJson(key.time - last.time) << static_cast<qint64>(key.value - last.value);
        last = key;
    }
    return steps;
}

/// Each text is written once, and known by its position.
class RunWriter {
public:
    QJsonObject run(const RecordedRun& run) {
        const auto situation = [&](const Situation& one) {
            return QJsonObject{{"title", text(one.title)},
                               {"color", one.color.isValid() ? one.color.name() : QString()},
                               {"states", arrayOf(one.states, std::identity())}};
        };
        const auto curve = [](const Curve& one) {
            return arrayOf(one.points, [](QPointF point) { return QJsonArray{point.x(), point.y()}; });
        };
        return {{"map", run.tokenRadius > 0 ? Page::scenarioAnchor(run.scenario) + "-map" : QString()},
                {"end", timeJson(run.end)},
                {"ticksPerSecond", run.ticksPerSecond},
                {"notes", text(run.notes.join(' '))},
                {"followed", run.followed},
                {"radius", std::round(run.tokenRadius * 10) / 10},
                {"steps", run.tokenRadius > 0 ? stepsPerPixel : stepsPerUnit},
                {"situations", arrayOf(run.situations, situation)},
                {"agents", arrayOf(run.agents, [&](const RecordedAgent& one) { return agent(one); })},
                {"tokens", arrayOf(run.tokens, [&](const Token& one) { return token(one); })},
                {"hits",
                 arrayOf(run.hits, [](const auto& hit) { return QJsonArray{timeJson(hit.time), hit.from, hit.to}; })},
                {"orders", timedTexts(run.orders)},
                {"ground", arrayOf(run.ground, curve)}};
    }

    const QJsonArray& allTexts() const { return m_texts; }

private:
    int text(const QString& text) {
        if (!m_positions.contains(text)) {
            m_positions[text] = countOf(m_texts);
            m_texts << xmlText(text);
        }
        return m_positions[text];
    }

    QJsonArray texts(const QStringList& lines) {
        return arrayOf(lines, [&](const QString& line) { return text(line); });
    }

    QJsonArray timedTexts(const QList<TimedText>& all) {
        return arrayOf(all, [&](const TimedText& one) { return QJsonArray{timeJson(one.time), text(one.text)}; });
    }

    QJsonArray phase(const RecordedPhase& phase) {
        QJsonArray json{timeJson(phase.time), phase.situation};
        const auto reason = [&](const debug::Reason& one) {
            return QJsonArray{one.isFailure ? 2 : one.happened ? 1 : 0, text(one.sentence), texts(one.details)};
        };
        if (!phase.reasons.isEmpty() || !phase.deeds.isEmpty())
            json << QJsonObject{{"reasons", arrayOf(phase.reasons, reason)},
                                {"fired", arrayOf(phase.fired, std::identity())},
                                {"deeds", texts(phase.deeds)}};
        return json;
    }

    QJsonObject agent(const RecordedAgent& agent) {
        QJsonObject json{{"phases", arrayOf(agent.phases, [&](const RecordedPhase& one) { return phase(one); })}};
        if (!agent.speech.isEmpty())
            json["speech"] = timedTexts(agent.speech);
        if (agent.canBeFollowed) {
            json["name"] = text(agent.name);
            json["diagram"] = Page::anchorOf(agent.machine) + "-diagram";
            json["values"] = arrayOf(agent.values, [&](const RecordedValue& value) {
                return QJsonArray{text(value.name), timedTexts(value.texts)};
            });
        }
        return json;
    }

    QJsonArray token(const Token& token) {
        QString shape;
        switch (token.shape) {
        case Token::Shape::Unit: shape = "unit"; break;
        case Token::Shape::Building: shape = "building"; break;
        case Token::Shape::Item: shape = "item"; break;
        case Token::Shape::Point: shape = "point"; break;
        }
        return {text(shape), text(token.name),   text(token.color.name()), text(render::strokesOf(token.emblem)),
                token.agent, trackJson(token.x), trackJson(token.y),       trackJson(token.health)};
    }

    QJsonArray m_texts;
    QHash<QString, int> m_positions;
};

} // namespace

Html runsJson(const QList<RecordedRun>& runs) {
    RunWriter writer;
    const QJsonArray all = arrayOf(runs, [&](const RecordedRun& run) { return writer.run(run); });
    QString json = QString::fromUtf8(
        QJsonDocument(QJsonObject{{"runs", all}, {"texts", writer.allTexts()}}).toJson(QJsonDocument::Compact));
    return Html::trusted(json.replace('<', "\\u003c").replace('>', "\\u003e"));
}

} // namespace sandtable::design
