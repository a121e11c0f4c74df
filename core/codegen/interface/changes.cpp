// Tells the game of each change of an innermost state, at the end of the think, as the preview's log does.

#include "base/lists.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

/// Innermost states that can be active together are in different lanes, which are in document order. Gives how many
/// lanes the state needs.
int assignLanes(const engine::Program& program, int state, int first, std::vector<int>& lanes) {
    lanes[state] = first;
    const bool isParallel = program.states[state].kind == StateKind::Parallel;
    int width = 0;
    program.forEachChild(state, [&](int child) {
        const int needed = assignLanes(program, child, isParallel ? first + width : first, lanes);
        width = isParallel ? width + needed : std::max(width, needed);
    });
    return std::max(width, 1);
}

class Changes {
public:
    Changes(Module& module, const Style& style)
        : m_module(module), m_program(*module.program), m_lanes(m_program.states.size()),
          m_isAlwaysInOne(module.isFlat() && m_program.states[0].kind == StateKind::Plain &&
                          style.interface == Interface::Full),
          m_isListening(style.interface == Interface::InCrew ? ir::truth(true)
                                                             : foreign(Foreign::IsListening, Base::Bool)) {
        const int count = assignLanes(m_program, 0, 0, m_lanes);
        QStringList regions(count);
        for (int state = countOf(m_lanes) - 1; state > 0; --state)
            if (count > 1 && m_program.isRegion(state))
                regions[m_lanes[state]] = " in " + m_program.nameOf(state);
        for (const QString& where : std::as_const(regions)) {
            m_left.push_back(module.code.add(ir::Variable{"left" + where, ir::stateType}));
            m_entered.push_back(module.code.add(ir::Variable{"entered" + where, ir::stateType}));
        }
    }

    void replaceMarks() const {
        for (Function& function : m_module.code.functions)
            replaceMarksIn(function.body);
    }

    /// A game that does not listen pays only for the test.
    void announceAfter(ir::Role role) const {
        Block clearing;
        for (int lane = 0; lane < countOf(m_left); ++lane)
            clearing += assign(m_left[lane], nothing()) + assign(m_entered[lane], nothing());
        const Block announcing = when(m_isListening, m_left.size() == 1 ? inOneLane() : inAllLanes());
        Block& body = m_module.code.functions[m_module.code.find(role)].body;
        body = (m_left.size() == 1 ? clearing : when(m_isListening, clearing)) + std::move(body) + announcing;
    }

private:
    static Expr nothing() { return ir::stateNumber(engine::noState); }
    static Block announce(const Expr& from, const Expr& to) {
        return ir::evaluate(foreign(Foreign::Announce, Base::Nothing, {from, to}));
    }

    Expr hasChanged(int lane) const {
        return either(differs(m_left[lane], nothing()), differs(m_entered[lane], nothing()));
    }

    void replaceMarksIn(Block& block) const {
        replaceStatements(block, [&](std::size_t at) -> std::optional<Block> {
            const Expr& node = block[at].value;
            if (node.form == Form::Mark && (node.mark == ir::Mark::Entered || node.mark == ir::Mark::Left))
                return note(node.index, node.mark == ir::Mark::Entered);
            ir::forEachPart(block[at], [](Expr& /*part*/) {}, [this](Block& inner) { replaceMarksIn(inner); });
            return std::nullopt;
        });
    }

    /// A state that is entered and left in one think is passed over.
    Block note(int state, bool isEntered) const {
        const Expr& left = m_left[m_lanes[state]];
        const Expr& entered = m_entered[m_lanes[state]];
        if (m_isAlwaysInOne)
            return isEntered ? Block() : when(equal(left, nothing()), assign(left, ir::stateNumber(state)));
        if (isEntered)
            return assign(entered, ir::stateNumber(state));
        return when(equal(entered, nothing()), assign(left, ir::stateNumber(state)), assign(entered, nothing()));
    }

    Block inOneLane() const {
        return m_isAlwaysInOne ? when(differs(m_left[0], nothing()), announce(m_left[0], fieldAt(m_module, 0)))
                               : when(hasChanged(0), announce(m_left[0], m_entered[0]));
    }

    /// Where one state has given way to several, or several to one, that one is named again for each.
    Block inAllLanes() const {
        const Expr from = local(m_module, "from", ir::stateType);
        const Expr to = local(m_module, "to", ir::stateType);
        Block block = declare(from, nothing()) + declare(to, nothing());
        for (int lane = 0; lane < countOf(m_left); ++lane)
            block += when(hasChanged(lane), when(differs(m_left[lane], nothing()), assign(from, m_left[lane])) +
                                                when(differs(m_entered[lane], nothing()), assign(to, m_entered[lane])) +
                                                announce(from, to));
        return evaluate(
            call(m_module.code,
                 m_module.code.add(Function{.name = "announce changes", .body = std::move(block), .isPinned = true})));
    }

    Module& m_module;
    const engine::Program& m_program;
    std::vector<int> m_lanes; ///< By state.
    bool m_isAlwaysInOne;     ///< Then the state that was entered is the one that is active.
    Expr m_isListening;
    ThinVector<Expr> m_left; ///< By lane, as is the next.
    ThinVector<Expr> m_entered;
};

} // namespace

void announceChanges(Module& module, const Style& style) {
    const Changes changes(module, style);
    changes.replaceMarks();
    changes.announceAfter(ir::Role::Think);
    // Other machines start before a game can give them a callback.
    if (style.interface == Interface::InCrew)
        changes.announceAfter(ir::Role::Start);
}

} // namespace sandtable::codegen
