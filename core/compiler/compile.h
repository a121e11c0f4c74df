#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"
#include "model/document.h"

namespace sandtable {
class DocumentIndex;
}

namespace sandtable::engine {

/// A machine with errors still gives a program, for the checks to look at. It must not be run.
struct Compiled {
    std::shared_ptr<const Program> program;
    std::vector<Problem> problems;

    bool runs() const { return !hasErrors(problems); }
};

/// A state's `machine` is left out, for want of the document. Machines that run together share their `texts`.
Compiled compile(const Machine& machine, const DocumentNames& names = {},
                 std::shared_ptr<Texts> texts = std::make_shared<Texts>());

/// With the machines that it uses inlined, which `program->machine` then holds. Problems name only its own parts.
Compiled compile(const Document& document, const Machine& machine,
                 std::shared_ptr<Texts> texts = std::make_shared<Texts>());
/// The same, for one of many machines.
Compiled compile(const DocumentIndex& index, const Machine& machine,
                 std::shared_ptr<Texts> texts = std::make_shared<Texts>());

/// The errors in the document's own functions and curves, as problems of commonOf().
std::vector<Problem> checkCommon(const Document& document);

} // namespace sandtable::engine
