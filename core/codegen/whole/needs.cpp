// What is left for the game's host, found by following the machines' calls through the standard words.

#include "base/lists.h"
#include "base/tr.h"
#include "codegen/whole/parts.h"

namespace sandtable::codegen {
namespace {

std::vector<int> rootsOf(const Whole& whole, const Document& document) {
    const Package& package = whole.package;
    std::vector<int> roots;
    for (const MachineClass& machine : whole.machines)
        std::ranges::copy(package[machine.type].members, std::back_inserter(roots));
    if (std::ranges::any_of(document.scenarios, [](const Scenario& one) { return !one.waves.isEmpty(); }))
        roots.insert(roots.end(), {package.member(package.typeNamed("WaveRunner"), "update"),
                                   package.member(package.typeNamed("Crew"), "remove")});
    return roots;
}

bool hasArmies(const Document& document) {
    const auto hasOne = [](const Scenario& one) { return indexWhere(one.pieces, &Piece::type, PieceType::Army) >= 0; };
    return indexWhere(document.machines, &Machine::controls, Controls::Army) >= 0 ||
           std::ranges::any_of(document.scenarios, hasOne);
}

std::vector<int> ownMethodsTagged(const Package& package, const QString& tag) {
    std::vector<int> found;
    std::ranges::copy_if(package[package.typeNamed("Host")].members, std::back_inserter(found),
                         [&](int method) { return package.symbols[method].tags.contains(tag); });
    return found;
}

QString namesOf(const std::vector<int>& methods, const classes::ClassPrinter& printer) {
    QStringList names;
    std::ranges::transform(methods, std::back_inserter(names), [&](int method) { return printer.nameOf(method); });
    return names.join(", ");
}

} // namespace

/// Making an object counts as calling all its methods, which is how an order's come to be called.
QSet<int> reachedFrom(const Package& package, std::vector<int> waiting) {
    QSet<int> reached;
    while (!waiting.empty()) {
        const int method = waiting.back();
        waiting.pop_back();
        if (reached.contains(method))
            continue;
        reached << method;
        ir::forEachExpr(package.symbols[method].body, [&](const Expr& node) {
            if (node.form == Form::Call)
                waiting.push_back(node.index);
            if (classes::builtinOf(node) == Builtin::New)
                std::ranges::copy_if(package[node.type].members, std::back_inserter(waiting),
                                     [&](int member) { return package.symbols[member].overrides != none; });
        });
    }
    return reached;
}

void findNeeds(Whole& whole, const Document& document) {
    Package& package = whole.package;
    QSet<int> reached = reachedFrom(package, rootsOf(whole, document));
    const Type body = package.typeNamed("Body");
    // `exists` asks an army for its leaders.
    if (!hasArmies(document))
        reached.remove(package.member(body, "leaders"));
    for (const int member : package[body].members) {
        Symbol& method = package.symbols[member];
        method.isRequired = reached.contains(member) && (method.isAbstract || method.tags.contains("game"));
        method.isAbstract |= method.isRequired;
        if (method.isRequired)
            whole.needs.required.push_back(member);
        else if (reached.contains(member) && method.tags.contains("optional"))
            whole.needs.optional.push_back(member);
    }
}

QString describeHost(const Whole& whole, classes::ClassPrinter& printer) {
    const Package& package = whole.package;
    QString text = "The game's side of one unit or army. Derive your own class from this one, and add an object of it "
                   "to a crew. Any method that you override wins over a standard word or a preview.";
    const auto list = [&](const QString& heading, const std::vector<int>& methods) {
        text += methods.empty() ? QString() : "\n\n" + heading;
        for (const int method : methods) {
            const QString& comment = package.symbols[method].comment;
            text += "\n  " + printer.signatureOf(method) + (comment.isEmpty() ? QString() : ": " + comment);
        }
    };
    list("It has to answer:", whole.needs.required);
    list("It should answer these, or an input keeps its value and an action does nothing:",
         ownMethodsTagged(package, "unpreviewed"));
    list("It may know these better:", whole.needs.optional);
    list("These run their previews, unless it answers them:", ownMethodsTagged(package, "previewed"));
    list("For tasks that it carries out itself:", ownMethodsTagged(package, "task"));
    return text;
}

QStringList noticesOfHost(const Whole& whole, classes::ClassPrinter& printer) {
    QStringList notices;
    if (!whole.needs.required.empty())
        notices << Tr::tr("Your host has to answer: %1.").arg(namesOf(whole.needs.required, printer));
    return notices + noticeOfUnpreviewed(whole, printer);
}

QStringList noticeOfUnpreviewed(const Whole& whole, const classes::ClassPrinter& printer) {
    const std::vector<int> own = ownMethodsTagged(whole.package, "unpreviewed");
    if (own.empty())
        return {};
    return {Tr::tr("These have no preview, so your game should answer them: %1.").arg(namesOf(own, printer))};
}

} // namespace sandtable::codegen
