#include "edits/walk.h"

namespace sandtable::edits {

Walk::Walk(const SymbolTable& symbols, QHash<int, QString> newNames)
    : m_symbols(symbols), m_newNames(std::move(newNames)), m_flow(symbols.links()) {}

Document Walk::run() {
    Document document = m_symbols.document();
    each(document.machines, [this](Machine& own, int index) {
        m_machine = index;
        machine(own);
    });
    common(document);
    m_machine = noId;
    tables(document);
    each(document.scenarios, [this](Scenario& own, int index) {
        m_scenario = index;
        scenario(own);
    });
    trials(document);
    return document;
}

void Walk::field(const char* key, const QString& text) {
    m_key = key;
    m_text = text;
}

void Walk::mention(const Symbol& symbol, QString& name, Role role) {
    const int number = countOf(m_mentions);
    m_mentions.push_back({symbol, role, m_location, QLatin1StringView(m_key), m_text, number});
    if (const auto next = m_newNames.constFind(number); next != m_newNames.cend()) {
        name = *next;
        ++m_changes;
    }
}

void Walk::declare(const Symbol& symbol, QString& name) {
    field("name", name);
    mention(symbol, name, Role::Declaration);
}

void Walk::imply(const Symbol& symbol) {
    QString unwritten;
    mention(symbol, unwritten, Role::Implied);
}

std::optional<Symbol> Walk::use(const char* key, Sort sort, int owner, QString& name) {
    const std::optional<Symbol> symbol = m_symbols.find(sort, owner, name);
    field(key, name);
    if (symbol)
        mention(*symbol, name);
    return symbol;
}

void Walk::useAll(const char* key, Sort sort, int owner, QStringList& names) {
    each(names, [&](QString& name, int) { use(key, sort, owner, name); });
}

/// "Phase 2/Chase" names the state that runs a machine, and then something in that machine.
std::optional<Symbol> Walk::qualified(const QList<Sort>& sorts, int machine, QString& path) {
    for (qsizetype begin = 0; machine != noId;) {
        const auto segment = [&](const Symbol& symbol, QString name) {
            const qsizetype length = name.size();
            mention(symbol, name);
            path.replace(begin, length, name);
            begin += name.size() + 1;
        };
        const QString rest = path.mid(begin);
        for (const Sort sort : sorts) {
            if (const std::optional<Symbol> symbol = m_symbols.find(sort, machine, rest)) {
                segment(*symbol, rest);
                return symbol;
            }
        }
        const MachineScope& scope = m_symbols.scopeOf(machine);
        const auto hostBefore = [&](qsizetype slash) { return scope.stateNamed(rest.left(slash)); };
        qsizetype slash = rest.indexOf('/');
        while (slash >= 0 && scope.machine().states[hostBefore(slash)].machine.isEmpty())
            slash = rest.indexOf('/', slash + 1);
        if (slash < 0)
            break;
        segment({Sort::State, machine, hostBefore(slash)}, rest.left(slash));
        machine = m_symbols.machineNamed(scope.machine().states[hostBefore(slash)].machine);
    }
    return std::nullopt;
}

void Walk::statePaths(const char* key, QStringList& paths) {
    each(paths, [&](QString& path, int) {
        field(key, path);
        qualified({Sort::State}, m_machine, path);
    });
}

void Walk::event(QString& name) {
    if (name.startsWith(donePrefix)) {
        QString state = name.mid(donePrefix.size());
        qualified({Sort::State}, m_machine, state);
        name = doneEvent(state);
    } else if (!name.isEmpty()) {
        mention({.sort = Sort::Event, .name = name}, name);
    }
}

Symbol Walk::text(QString& text) {
    Symbol symbol{Sort::Text, m_scenario, countOf(m_mentions), m_machine, text};
    mention(symbol, text);
    return symbol;
}

/// A word that gives names, such as terrainAt, makes names of whatever it meets.
void Walk::takes(const QList<Symbol>& takers, const QList<Symbol>& sources) {
    for (const Symbol& taker : takers) {
        for (const Symbol& source : sources) {
            if (source.index != noId)
                m_flow.lead(taker, source);
            else if (taker.index != noId)
                m_flow.lead(source, taker);
        }
    }
}

Declaration Walk::declarationOf(const Symbol& symbol) const {
    const Machine& owner = m_symbols.scopeOf(symbol.owner).machine();
    const SortTraits traits = traitsOf(symbol.sort);
    if (traits.partOf == Sort::Action)
        return owner.actions[symbol.index].parameters.value(symbol.member);
    if (traits.partOf == Sort::Event)
        return owner.events[symbol.index].parameters.value(symbol.member);
    if (traits.partOf == Sort::Function)
        return owner.functions[symbol.index].parameters.value(symbol.member);
    return traits.list ? (owner.*traits.list)[symbol.index] : Declaration();
}

void Walk::typeName(QString& name) {
    if (expr::baseTypeNamed(name) != expr::Base::Unknown)
        return;
    if (const std::optional<Symbol> own = m_symbols.find(Sort::Enum, m_machine, name))
        mention(*own, name);
    else if (name == kindEnumName)
        mention({.sort = Sort::Word, .name = name}, name);
}

/// What a value names depends on the type of what holds it.
void Walk::value(const Symbol& holder, Literal& literal) {
    auto* name = std::get_if<QString>(&literal);
    if (!name)
        return;
    const MachineScope& scope = m_symbols.scopeOf(holder.owner);
    const expr::Type type = scope.typeOf(declarationOf(holder));
    if (type == expr::Base::Text) {
        takes({holder}, {text(*name)});
    } else if (type == expr::Base::Position || type == expr::Base::Unit || type == expr::Base::Army) {
        mention({Sort::Piece, m_scenario, noId, m_machine, *name}, *name);
    } else if (type.base == expr::Base::Enum) {
        if (const int index = static_cast<int>(scope.enums()[type.enumIndex].values.indexOf(*name)); index >= 0)
            mention(m_symbols.enumValue(holder.owner, type.enumIndex, index), *name);
    }
}

/// Values for a machine's parameters. A state's may also hand on one of its own machine's.
void Walk::overrides(const char* key, int machine, QMap<QString, Literal>& values) {
    QMap<QString, Literal> renamed;
    QMap<QString, Literal> unknown;
    for (auto entry = values.cbegin(); entry != values.cend(); ++entry) {
        QString name = entry.key();
        Literal literal = entry.value();
        const std::optional<Symbol> parameter = m_symbols.find(Sort::Parameter, machine, name);
        if (!parameter) {
            unknown.insert(name, literal);
            continue;
        }
        field(key, name + " = " + literalText(literal));
        mention(*parameter, name);
        auto* handed = std::get_if<QString>(&literal);
        const auto outer = handed ? m_symbols.find(Sort::Parameter, m_machine, *handed) : std::nullopt;
        if (outer && declarationOf(*outer).effectiveType() == declarationOf(*parameter).effectiveType()) {
            mention(*outer, *handed);
            takes({*parameter}, {*outer});
        } else {
            value(*parameter, literal);
        }
        renamed.insert(name, literal);
    }
    // A value that is in use wins over one whose name meant nothing.
    unknown.insert(renamed);
    values = unknown;
}

} // namespace sandtable::edits
