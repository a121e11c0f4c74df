#include "analysis/library_check.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/library_errors.h"

namespace sandtable {
namespace {

bool isUnknownName(const Problem& problem) {
    return problem.code == ProblemCode::UnknownName && problem.severity == Severity::Error;
}

QString withoutSuggestion(const QString& message) {
    return message.section(Tr::tr("Did you mean “%1”?").section("%1", 0, 0), 0, 0).trimmed();
}

/// The last that the message quotes. Those before it tell where.
QString unknownNameIn(const Problem& problem) {
    return withoutSuggestion(problem.message).section(u'“', -1).section(u'”', 0, 0);
}

/// By name. The shortest message is from where the name is written: a machine or function that only takes it in adds
/// the way there.
QHash<QString, const Problem*> plainestMentions(const std::vector<Problem>& problems) {
    QHash<QString, const Problem*> plainest;
    for (const Problem& problem : problems) {
        if (!isUnknownName(problem))
            continue;
        const Problem*& best = plainest[unknownNameIn(problem)];
        if (!best || withoutSuggestion(problem.message).size() < withoutSuggestion(best->message).size())
            best = &problem;
    }
    return plainest;
}

void pointToUnusableLibraries(const Document& document, std::vector<Problem>& problems) {
    QStringList unusable;
    for (const LibraryProblem& problem : document.libraryProblems)
        unusable << problem.library;
    unusable.removeDuplicates();
    const QHash<QString, const Problem*> plainest = plainestMentions(problems);
    std::vector<Problem> kept = libraryErrors(document);
    for (Problem& problem : problems) {
        const bool isUnknown = isUnknownName(problem);
        // What is missing may well be what uses it.
        if (problem.code == ProblemCode::Unused || (isUnknown && plainest[unknownNameIn(problem)] != &problem))
            continue;
        if (isUnknown)
            problem.message += Tr::tr(" It may be from %1: put that right first.").arg(unusable.join(Tr::tr(" or ")));
        kept.push_back(std::move(problem));
    }
    problems = std::move(kept);
}

} // namespace

QString libraryOf(const Document& document, const Problem& problem) {
    const Item item = problem.site.item;
    if (problem.machine != commonId) {
        const Machine* machine = findWithId(document.machines, problem.machine);
        return machine ? machine->library : QString();
    }
    return item.part == Part::Function ? document.functions.value(item.id).library
           : item.part == Part::Curve  ? document.curves.value(item.id).library
                                       : QString();
}

void accountForLibraries(const Document& document, std::vector<Problem>& problems) {
    if (document.libraries.isEmpty())
        return;
    std::erase_if(problems, [&](const Problem& problem) {
        if (libraryOf(document, problem).isEmpty())
            return false;
        // That a machine looks for something which the document's maps lack is for the document to mend.
        if (problem.severity == Severity::Warning)
            return problem.code != ProblemCode::UnknownName || problem.machine == commonId;
        // The editor shows an empty machine while the only ones cannot be read.
        return !document.libraryProblems.isEmpty() && document.machines.size() == 1 &&
               document.machines.first().states[rootState].children.isEmpty();
    });
    for (Problem& problem : problems)
        if (!libraryOf(document, problem).isEmpty())
            problem.fixes.clear();
    if (!document.libraryProblems.isEmpty())
        pointToUnusableLibraries(document, problems);
}

} // namespace sandtable
