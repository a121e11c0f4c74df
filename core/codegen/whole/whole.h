#pragma once

#include "codegen/classes/class_printer.h"

/// A whole document as classes: the runtime in resources/runtimes/whole, a host, the machines and the data.
namespace sandtable::codegen {

struct MachineClass {
    std::shared_ptr<const engine::Program> program;
    Type type;
    // Nested in it.
    Type states;
    Type events;
    Type parameters;          ///< Its members are in the order of Program::parameters.
    std::vector<int> senders; ///< Methods, by event.
};

/// Of the host's methods, those that the document's machines come to call.
struct Needs {
    std::vector<int> required; ///< What the game has to answer.
    std::vector<int> optional; ///< What it may know better than the default does.
};

struct Whole {
    classes::Package package;
    std::vector<MachineClass> machines; ///< In the document's order, as are the scenarios.
    std::vector<Type> scenarios;
    Needs needs;
    /// The document's own, by name. Kind and TaskStatus are the runtime's.
    QHash<QString, Type> enums;
    QString tuning; ///< The text of that file. Only an export with the recorder has one.

    bool records() const { return !tuning.isEmpty(); }
};

/// What keeps a document from being exported whole.
std::vector<Problem> errorsOfWhole(const Document& document);
/// The document must be free of those.
Whole wholeOf(const Document& document, bool records = false);

/// These methods, and all that they come to call.
QSet<int> reachedFrom(const classes::Package& package, std::vector<int> waiting);

/// What a host has to answer and may answer, in the names of the printer's language.
QString describeHost(const Whole& whole, classes::ClassPrinter& printer);
/// The same in a line or two.
QStringList noticesOfHost(const Whole& whole, classes::ClassPrinter& printer);
/// Of those, the one about the inputs and actions without a preview, if there are any.
QStringList noticeOfUnpreviewed(const Whole& whole, const classes::ClassPrinter& printer);

} // namespace sandtable::codegen
