// Whether ten times the document costs ten times as much, and whether a long trace takes little memory.

#include "bench/growth.h"
#include "bench/program.h"
#include "support/shapes.h"

#include "analysis/analysis.h"
#include "base/files.h"
#include "codegen/generate.h"
#include "codegen/whole/folders.h"
#include "formats/sandtable/document_file.h"
#include "sim/simulation.h"

#include <QTemporaryDir>

namespace sandtable::bench {
namespace {

namespace shapes = test::shapes;

struct Shape {
    QString name;
    std::function<Document(int size)> make;
    int size = 0;
    bool runs = true;
};

/// With an agent for each machine, unless it has a scenario.
Document withAgents(Document document) {
    if (!document.scenarios.isEmpty())
        return document;
    Scenario scenario{.name = "S"};
    for (const Machine& machine : std::as_const(document.machines))
        scenario.pieces << Piece{.id = machine.id, .name = machine.name, .machine = machine.name};
    document.scenarios << scenario;
    return document;
}

Work reading(const Document& document) {
    return [bytes = writeDocument(document)] { require(!readDocument(bytes).machines.isEmpty(), "it opens"); };
}

Work saving(const Document& document) {
    return [=] { require(!writeDocument(document).isEmpty(), "it is saved"); };
}

/// As far as the lines that list its problems.
Work checking(const Document& document, bool runs) {
    return [=] {
        const std::vector<Problem> problems = checkDocument(document);
        require(hasErrors(problems) != runs, "it has the errors that it should");
        for (const Problem& problem : problems)
            require(!locationOf(document, problem).isEmpty(), "a problem has a place");
    };
}

/// From the document to the end of its first second, or to its refusal.
Work running(const Document& document, bool runs) {
    return [=] {
        const sim::SetupResult made = sim::makeSetup(document, document.scenarios.first());
        require(made.errors.empty() == runs, "it runs if it should");
        if (runs)
            for (sim::Simulation simulation(made.setup, 1); simulation.now() < 1000;)
                simulation.step();
    };
}

Work exporting(const Document& document, bool runs) {
    return [=] {
        require(codegen::generate("lua", document, 0, 0).errors.empty() == runs, "it is exported if it can be");
    };
}

Work exportingAll(const Document& document, const QString& target, bool runs) {
    return [=] {
        require(codegen::generateFolder(target, document, {}, false).errors.empty() == runs,
                "it is exported if it can be");
    };
}

void addShape(const Shape& shape) {
    const auto add = [&](const QString& what, int size, const std::function<Work(const Document&)>& prepare) {
        tenTimes("sizes: " + shape.name + " %1, " + what, size,
                 [=, make = shape.make](int one) { return prepare(withAgents(make(one))); });
    };
    const bool runs = shape.runs;
    add("open", shape.size, reading);
    add("save", shape.size, saving);
    add("check", shape.size, [=](const Document& document) { return checking(document, runs); });
    add("run", shape.size, [=](const Document& document) { return running(document, runs); });
    if (shape.name == "hosts" || shape.name == "typos")
        add("export", shape.size / 2, [=](const Document& document) { return exporting(document, runs); });
    for (const QString target : {"lua", "csharp"})
        add("export all to " + target, shape.name == "pieces" ? shape.size : shape.size / 4,
            [=](const Document& document) { return exportingAll(document, target, runs); });
}

/// Each row has a position that no other has.
double megabytesOfTrace(const QStringList& options) {
    constexpr int rows = 1'000'000;
    const Document document = readDocument(R"({"sandtable": 1, "machines": [{"name": "M",
        "inputs": [{"name": "x", "type": "number"}, {"name": "at", "type": "position"}],
        "variables": [{"name": "last", "type": "position"}],
        "states": [{"name": "A", "transitions": [{"when": "x > 25", "to": "B", "do": ["last = at"]}]},
                   {"name": "B", "transitions": [{"when": "x < 5", "to": "A"}]}]}]})");
    QByteArray table = "time,x,at\n";
    for (int row = 0; row < rows; ++row)
        table += QString("%1,%2,\"%3, %4\"\n").arg(row).arg(row % 50).arg(row % 1000).arg(row / 1000).toUtf8();
    const QTemporaryDir folder;
    writeFile(folder.filePath("inputs.csv"), table);
    const Usage usage =
        runProgram(QStringList{"trace", fileOf(document), "--inputs", folder.filePath("inputs.csv")} + options);
    require(usage.output.count('\n') > rows, "each row has a line");
    return usage.megabytes;
}

} // namespace

void addSizes() {
    // Each host has a state inside, and the limit counts both.
    for (const Shape& shape : {Shape{"pieces", shapes::pieces, 2000},
                               {"hosts", shapes::hosts, 1000},
                               {"typos", shapes::typos, 2000, false},
                               {"machines", shapes::machines, 1000}})
        addShape(shape);
    const QString dense = "sizes: MB to check a million transitions";
    figure(dense, [] { return runProgram({"check", fileOf(shapes::dense(1000))}).megabytes; });
    bench::target(dense, {}, 1000);
    for (const QStringList& options : {QStringList(), {"--json"}, {"--json", "--why"}}) {
        const QString name = (QStringList{"trace: MB for a million rows"} + options).join(' ');
        figure(name, [=] { return megabytesOfTrace(options); });
        bench::target(name, {}, 50);
    }
}

} // namespace sandtable::bench
