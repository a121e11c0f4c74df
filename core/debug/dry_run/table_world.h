#pragma once

#include "debug/dry_run/input_table.h"
#include "vm/host.h"

namespace sandtable::debug {

/// What a dry run has in place of a world: things that are just what the table calls them, groups of those, and the
/// sensors' answers as the table has last given them.
class TableWorld {
public:
    explicit TableWorld(const engine::Program& program);

    engine::Value valueOf(const Literal& literal, expr::Type type);
    Literal literalOf(engine::Value value, expr::Type type) const;

    /// For a setting whose target is a call, a sensor or a claim.
    void take(const InputRow::Setting& setting);
    engine::Value sense(const engine::Instruction& call, engine::Arguments arguments);
    engine::Value member(engine::Value group, int index) const;
    /// Nothing for a position that the table gives only a name.
    std::optional<QPointF> coordinatesOf(engine::Value position) const;
    double holders(int state, engine::Value claimed) const;

    /// Between two thinks, once enough has piled up: forgets each thing, group and text that no value here could stand
    /// for, whatever its type. A long table may have another position in every row.
    void forgetAllBut(std::initializer_list<std::span<const engine::Value>> held);

private:
    using Members = std::vector<engine::Value>;

    engine::Value thing(const Literal& literal);
    engine::Value text(const QString& text);
    engine::Value groupOf(const Members& members);
    std::optional<Literal> answerTo(const engine::Instruction& call, engine::Arguments arguments);
    std::optional<Literal> answerTo(Word sensor, const QStringList& keys) const;
    double measure(Word sensor, engine::Value member, engine::Arguments arguments) const;
    std::optional<engine::Value> workOut(const Descriptor& word, engine::Arguments arguments);

    const engine::Program& m_program;
    QList<Literal> m_things{Literal()};
    QHash<std::pair<std::size_t, QString>, int> m_thingNumbers;
    std::vector<Members> m_groups{Members()};
    QHash<QList<int>, int> m_groupNumbers{{{}, 0}};
    std::vector<int> m_freeThings;
    std::vector<int> m_freeGroups;
    std::size_t m_added = 0; ///< Things and members, since any were last forgotten.

    std::vector<std::optional<Literal>> m_written; ///< By call.
    QHash<QString, Literal> m_byValues;            ///< By callKey(), as is the next.
    QHash<QString, Literal> m_byWrittenValues;
    QHash<int, Literal> m_bySensor;
    QHash<QString, double> m_heldAsWritten;
    QHash<QString, double> m_heldByValue;
    QHash<const engine::Instruction*, QString> m_lastKeys; ///< Of the calls that may be arguments of others.
};

} // namespace sandtable::debug
