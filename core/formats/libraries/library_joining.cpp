#include "formats/libraries/shelf.h"

#include "base/lists.h"
#include "base/tr.h"
#include "edits/library_parts.h"
#include "formats/libraries/library_paths.h"
#include "vocabulary/vocabulary.h"

#include <map>
#include <set>

namespace sandtable {
namespace {

using Definition = std::variant<Machine, FunctionDefinition, Curve, UnitKind, Skill>;

template <class T>
PartName spacedNameOf(const T& part) {
    return {std::is_same_v<T, Machine> ? NameSpace::Machines
            : std::is_same_v<T, Skill> ? NameSpace::Skills
                                       : NameSpace::Expressions,
            part.name};
}

/// Without what makes no difference to how it runs.
template <class T>
Definition definitionOf(T part) {
    part.library.clear();
    if constexpr (requires { part.note; })
        part.note.clear();
    if constexpr (std::is_same_v<T, Machine>) {
        part.id = 0;
        part.diagram = {};
    }
    return part;
}

template <class T>
bool hidesWord(const T& part) {
    return (std::is_same_v<T, FunctionDefinition> || std::is_same_v<T, Curve>) && findWord(part.name) != nullptr;
}

class LibraryJoiner {
public:
    LibraryJoiner(const Document& document, const Shelf& shelf)
        : m_earlier(document), m_document(ownPartOf(document)), m_home(shelf.home) {
        for (const QString& entry : document.libraries)
            if (const auto found = shelf.libraries.find(libraryPath(entry, m_home)); found != shelf.libraries.end())
                m_used.emplace_back(entry, &*found);
    }

    Document run() {
        for (const auto& [entry, library] : m_used)
            passOnProblems(entry, *library);
        edits::forEachPartList([this](auto list) {
            for (const auto& part : std::as_const(m_document.*list))
                declareOwn(part);
        });
        // So that a file which is both listed and used by another library goes by its own entry.
        for (const bool isInner : {false, true})
            for (const Used& used : m_used)
                edits::forEachPartList([&](auto list) { takeFrom(used, list, isInner); });
        for (const Clash& clash : m_clashes)
            settle(clash);
        edits::forEachPartList([this](auto list) {
            (m_document.*list).removeIf([this](const auto& part) {
                return !part.library.isEmpty() && m_leftOut.contains(spacedNameOf(part));
            });
        });
        numberMachines();
        return m_document;
    }

private:
    using Used = std::pair<QString, const Library*>;

    struct Declared {
        QString file; ///< Empty for the document's own.
        Definition definition;
    };

    struct Clash {
        PartName name;
        QString entry;
        QString file;
        QString cause;
        bool mattersAlone = true; ///< Otherwise only if something that mentions the name has to be left out.
    };

    /// `rest` names a further library or gives the cause. What several ways lead to is told once.
    void report(const QString& entry, const QString& rest) {
        const QString message = entry + rest;
        const auto last = [](const QString& chain) { return chain.section(QStringLiteral(" → "), -1); };
        if (std::ranges::none_of(std::as_const(m_document.libraryProblems),
                                 [&](const LibraryProblem& known) { return last(known.message) == last(message); }))
            m_document.libraryProblems << LibraryProblem{entry, message};
    }

    void passOnProblems(const QString& entry, const Library& library) {
        if (!library.failure.isEmpty())
            report(entry, ": " + library.failure);
        for (const LibraryProblem& inner : library.parts.libraryProblems)
            report(entry, " → " + inner.message);
    }

    template <class T>
    void declareOwn(const T& part) {
        const PartName name = spacedNameOf(part);
        m_declared[name].push_back({{}, definitionOf(part)});
        const auto user =
            std::ranges::find_if(m_used, [&](const Used& one) { return one.second->users.contains(name); });
        if (hidesWord(part) && user != m_used.end())
            m_clashes.push_back(
                {name, user->first, user->first,
                 Tr::tr("It uses the built-in word “%1”, which the document hides with its own. Rename that.")
                     .arg(part.name),
                 false});
    }

    template <class T>
    void takeFrom(const Used& used, QList<T> Document::* list, bool isInner) {
        const auto& [entry, library] = used;
        for (T part : library->parts.*list) {
            if (part.library.isEmpty() == isInner)
                continue;
            part.library = isInner ? libraryEntry(libraryPath(part.library, library->home), m_home) : entry;
            const PartName name = spacedNameOf(part);
            std::vector<Declared>& namesakes = m_declared[name];
            Definition definition = definitionOf(part);
            if (std::ranges::count(namesakes, definition, &Declared::definition) > 0)
                continue;
            if (hidesWord(part))
                m_clashes.push_back({name, entry, part.library,
                                     Tr::tr("“%1” would hide a built-in word. Rename it there.").arg(part.name)});
            else if (!namesakes.empty() && namesakes.front().file != part.library)
                m_clashes.push_back(clashWith(namesakes.front().file, {name, entry, part.library}));
            namesakes.push_back({part.library, std::move(definition)});
            m_document.*list << part;
        }
    }

    static Clash clashWith(const QString& other, Clash clash) {
        clash.cause = Tr::tr("“%1” means something else in %2. Rename or delete one of the two.")
                          .arg(clash.name.second, other.isEmpty() ? Tr::tr("the document that uses it") : other);
        // A built-in library never changes, so whoever has a namesake has chosen that.
        clash.mattersAlone = !other.isEmpty() || !isBuiltInLibrary(clash.file);
        return clash;
    }

    void settle(const Clash& clash) {
        QList<PartName> reached{clash.name};
        for (int next = 0; next < reached.size(); ++next)
            for (const Used& used : m_used)
                for (const PartName& user : used.second->users.values(reached.at(next)))
                    if (!reached.contains(user))
                        reached << user;
        m_leftOut.insert(reached.begin(), reached.end());
        QStringList users;
        for (const PartName& user : reached.mid(1))
            users << user.second;
        users.sort();
        if (users.isEmpty() && !clash.mattersAlone)
            return;
        const QString loss =
            users.isEmpty() ? QString() : Tr::tr(" Until then, what uses it is left out: %1.").arg(users.join(", "));
        report(clash.entry, (clash.file == clash.entry ? QString() : " → " + clash.file) + ": " + clash.cause + loss);
    }

    /// Those that the document had keep their ids.
    void numberMachines() {
        QSet<int> taken;
        int unused = nextId(m_earlier.machines);
        for (Machine& machine : m_document.machines) {
            const Machine* earlier = findNamed(m_earlier.machines, machine.name);
            if (!machine.library.isEmpty())
                machine.id = earlier && !taken.contains(earlier->id) ? earlier->id : unused++;
            taken << machine.id;
        }
    }

    const Document& m_earlier;
    Document m_document;
    QString m_home;
    std::vector<Used> m_used;
    std::map<PartName, std::vector<Declared>> m_declared;
    std::vector<Clash> m_clashes;
    std::set<PartName> m_leftOut;
};

} // namespace

Document joined(const Document& document, const Shelf& shelf) {
    return document.libraries.isEmpty() ? ownPartOf(document) : LibraryJoiner(document, shelf).run();
}

} // namespace sandtable
