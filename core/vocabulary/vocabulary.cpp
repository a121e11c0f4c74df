#include "vocabulary/vocabulary.h"

#include <QHash>

namespace sandtable {
namespace {

QString headingOf(Audience audience) {
    switch (audience) {
    case Audience::Language: return "The language";
    case Audience::World: return "The world";
    case Audience::Agent: return "Units and armies";
    case Audience::Unit: return "Units";
    case Audience::Army: return "Armies";
    }
    Q_UNREACHABLE();
}

} // namespace

const Descriptor* findWord(const QString& name) {
    static const QHash<QString, const Descriptor*> byName = [] {
        QHash<QString, const Descriptor*> all;
        for (const Descriptor& descriptor : vocabulary())
            all.insert(descriptor.name, &descriptor);
        return all;
    }();
    return byName.value(name);
}

QString signatureOf(const QString& name, const std::vector<expr::Parameter>& parameters) {
    QStringList names;
    for (const expr::Parameter& parameter : parameters)
        names << (parameter.optional ? '[' + parameter.name + ']' : parameter.name);
    return names.isEmpty() ? name : name + '(' + names.join(", ") + ')';
}

QString vocabularyPage() {
    QString page = "# Vocabulary\n\n"
                   "<!-- Written by `sandtable vocabulary` from core/vocabulary/word_table.h. -->\n\n"
                   "Every machine can use the language and the world. The other sections depend on what the machine "
                   "controls.\nArguments in brackets may be left out. A unit or an army may stand for a position.\n";
    std::optional<Audience> section;
    for (const Descriptor& word : vocabulary()) {
        if (section != word.audience)
            page += "\n## " + headingOf(word.audience) + "\n\n| Word | Gives | Meaning |\n|---|---|---|\n";
        section = word.audience;
        const QString value = word.type == expr::Base::Unknown ? "any" : expr::baseTypeName(word.type.base);
        page += QString("| `%1` | %2 | %3 |\n")
                    .arg(signatureOf(word.name, word.parameters), word.isAction() ? "(action)" : value, word.help);
    }
    return page;
}

} // namespace sandtable
