#pragma once

#include "codegen/builder.h"
#include "codegen/names.h"

namespace sandtable::codegen {

/// Lowers the designer's expressions and statements. It mirrors engine::Evaluator.
class Values {
public:
    explicit Values(Builder& builder) : m_build(builder), m_program(builder.program()) {}

    /// Whether what is lowered next can be worked out twice in a think, so that its random numbers must be kept.
    void setRepeats(bool repeats) { m_repeats = repeats; }
    /// The rule whose member's name means the candidate in what is lowered next, or none.
    void setCompeting(int rule) { m_competing = rule; }

    void setUsesPreviews(bool uses) { m_usesPreviews = uses; }

    Expr value(int node) { return value(m_program.code[node]); }
    /// True for an absent one.
    Expr condition(int node) { return node == engine::none ? truth(true) : value(node); }
    Expr milliseconds(int seconds);
    Block statements(engine::Range range);
    /// Also defines the function that writes it.
    Expr shared(int variable);

private:
    Expr value(const engine::Instruction& node);
    Expr plainValue(const engine::Instruction& node);
    std::vector<Expr> operands(const engine::Instruction& node);
    Expr arithmetic(const engine::Instruction& node);
    Expr language(const engine::Instruction& node);
    Expr statement(const engine::Instruction& node);
    Block previewedAction(const engine::Instruction& node);
    Expr argument(int index);
    Expr input(int index);
    Expr draw(int site);
    Expr held(const QString& subject, const Expr& question, const QString& note = {});
    Expr inOrder(Expr expression);

    Builder& m_build;
    const engine::Program& m_program;
    bool m_repeats = false;
    int m_competing = engine::none;
    int m_depth = 0;
    bool m_usesPreviews = false;
    int m_previewed = engine::none; ///< The action whose preview is being lowered.
    QHash<int, Expr> m_previewedInputs;
    QHash<int, Expr> m_previewedActions;
    Identifiers m_actionNames;
};

/// `value`, or `fallback` if a caller in a dynamically typed language left it out. A missing unit stays missing.
Expr orElse(const Expr& value, const Expr& fallback);

} // namespace sandtable::codegen
