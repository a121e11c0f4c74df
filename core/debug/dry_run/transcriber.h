#pragma once

#include "compiler/log_format.h"
#include "debug/dry_run/table_world.h"
#include "sim/happening.h"
#include "vm/memory.h"

#include <QJsonArray>

namespace sandtable::debug {

/// Stands between a machine and a table, and writes the log that a game would.
class Transcriber : public engine::Host {
public:
    using Value = engine::Value;

    Transcriber(const engine::Program& program, const TableWorld& world, engine::Host& table)
        : m_program(program), m_world(world), m_table(table) {}

    /// Before the start.
    void snapshot(engine::ConstMemory memory, Milliseconds time);
    void send(int event, engine::Arguments values);
    void beginThink();
    void endThink(Milliseconds time);
    QByteArray log() const;

    engine::Answer input(int index) override;
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override;
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int variable) override;
    Value member(Value group, int index) override { return m_table.member(group, index); }
    Value spot(Value spots, int index) override { return m_table.spot(spots, index); }
    QPointF coordinatesOf(Value position) override { return m_table.coordinatesOf(position); }
    Value positionAt(QPointF coordinates) override { return m_table.positionAt(coordinates); }
    double holders(int state, Value claimed) override;
    double random() override;
    bool act(int action, engine::Arguments arguments) override;
    void order(const engine::Instruction& call, engine::Arguments arguments) override;
    void share(int variable, Value value) override;
    void entered(int state) override;
    void left(int state) override;
    void stopped(engine::Runaway why) override { m_table.stopped(why); }

private:
    using Values = std::vector<std::pair<Value, expr::Type>>;

    Values argumentsOf(const engine::Instruction& call, engine::Arguments arguments) const;
    void add(logs::Kind kind, const QString& name, const Values& values);
    void addValue(Value value, expr::Type type);

    const engine::Program& m_program;
    const TableWorld& m_world;
    engine::Host& m_table;
    QStringList m_words;
    QJsonArray m_entries; ///< Of the line that is being written.
    QJsonArray m_memory;
    Milliseconds m_start = 0;
    QByteArray m_thinks;
    sim::ChangeList m_changes;
};

} // namespace sandtable::debug
