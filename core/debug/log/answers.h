#pragma once

#include "debug/log/versions.h"
#include "vm/host.h"

namespace sandtable::logs {

/// Whether what a log has as this letter can stand for a value of the type. A unit can stand for its position.
bool fits(char letter, expr::Type type);
/// Lists go by their members. NaN is the same as NaN.
bool isSame(char letter, Value a, Value b);

/// Answers a machine from the entries of one think, and from nothing else. What is not there is never made up.
class Answers : public engine::Host {
public:
    /// What a think has asked in vain.
    struct Lack {
        Kind kind;
        Value name;
        std::vector<Value> arguments;
        std::vector<expr::Type> types;
    };

    explicit Answers(const Log& log) : m_log(log) {}

    /// `step` may be null.
    void load(const Version& version, const Heading& heading, const Step* step);
    /// From here on, it answers as the think last did, and with what that has shared. A probe's program may be the one
    /// that asks.
    void beAfterThink(const engine::Program& asker);
    const std::optional<Lack>& lack() const { return m_lack; }
    /// The first value of a variable, a parameter or an event's value. One that names something on the map is missing,
    /// unless this think looked it up.
    Value firstValue(const engine::Datum& datum);

    engine::Answer input(int index) override;
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override;
    Value locate(expr::Type type, Value thing) override;
    Value shared(int variable) override;
    Value member(Value group, int index) override;
    Value spot(Value spots, int index) override { return member(spots, index); }
    QPointF coordinatesOf(Value position) override;
    Value positionAt(QPointF coordinates) override;
    double holders(int state, Value claimed) override;
    void beginLook(bool* lacksValue) override { m_lacksValue = lacksValue; }
    double random() override;
    bool act(int /*action*/, engine::Arguments /*arguments*/) override { return false; }
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void share(int /*variable*/, Value /*value*/) override {}

protected:
    struct Known : Entry {
        bool isUsed = false;
    };

    /// The host has left this input or action to its preview.
    bool isPreviewed(Value name) { return find({Kind::Previewed, name}); }

    const Log& m_log;
    const Version* m_version = nullptr;
    const Heading* m_heading = nullptr;
    std::vector<Known> m_entries;
    int m_firstOfThink = 0; ///< Those before it came before the think.

private:
    struct Question {
        Kind kind;
        Value name;
        engine::Arguments arguments;
        std::span<const engine::Instruction> operands; ///< For the arguments' types, unless `type` is that of all.
        expr::Type type = expr::Base::Nothing;
        expr::Type result = expr::Base::Nothing;

        expr::Type typeAt(int index) const { return operands.empty() ? type : operands[index].type; }
    };

    static bool answers(const Entry& entry, const Question& question);
    const engine::Program& asker() const { return m_asker ? *m_asker : *m_version->program; }
    const Entry* find(const Question& question);
    Value ask(const Question& question);

    int m_firstUnused = 0;
    const engine::Program* m_asker = nullptr; ///< Only after the think.
    bool* m_lacksValue = nullptr;
    std::optional<Lack> m_lack;
};

} // namespace sandtable::logs
