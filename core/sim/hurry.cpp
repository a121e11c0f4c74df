#include "sim/hurry.h"

namespace sandtable::sim {
namespace {

thread_local bool isHurried = false;

class HurriedSenses : public AgentSenses {
public:
    using AgentSenses::AgentSenses;

    void beginLook(bool* lacksValue) override { m_lacksValue = lacksValue; }

    Value sense(const engine::Instruction& call, engine::Arguments arguments) override {
        if (call.word != Word::PathLength || !m_lacksValue)
            return AgentSenses::sense(call, arguments);
        *m_lacksValue = true;
        return {};
    }

private:
    bool* m_lacksValue = nullptr;
};

} // namespace

void hurryThisThread() {
    isHurried = true;
}

std::unique_ptr<AgentSenses> sensesForLooking(const Context& context) {
    constexpr std::size_t mostCellsToSearch = std::size_t{512} * 512;
    if (isHurried && context.setup.grid.size() > mostCellsToSearch)
        return std::make_unique<HurriedSenses>(context);
    return std::make_unique<AgentSenses>(context);
}

} // namespace sandtable::sim
