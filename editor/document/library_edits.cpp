#include "document/library_edits.h"

#include "base/lists.h"
#include "document/consent.h"
#include "edits/owners.h"
#include "formats/libraries/library_paths.h"
#include "formats/libraries/shelf.h"

namespace sandtable::ui {
namespace {

/// The parts of `before` that `after` lacks.
QList<edits::Symbol> partsLostBetween(const Document& before, const Document& after) {
    using edits::Sort;
    QList<edits::Symbol> lost;
    const auto add = [&](auto list, const auto& symbolAt) {
        for (int index = 0; index < (before.*list).size(); ++index)
            if (!findNamed(after.*list, (before.*list)[index].name))
                lost << symbolAt(index);
    };
    add(&Document::machines, [](int index) { return edits::Symbol{Sort::Machine, index}; });
    add(&Document::functions, [](int index) { return edits::Symbol{Sort::Function, commonId, index}; });
    add(&Document::curves, [](int index) { return edits::Symbol{Sort::Curve, commonId, index}; });
    add(&Document::kinds, [](int index) { return edits::rowSymbol(Sort::Kind, index); });
    add(&Document::skills, [](int index) { return edits::rowSymbol(Sort::Skill, index); });
    return lost;
}

} // namespace

std::optional<edits::PartOrigin> selectedLibraryPart(const OpenDocument& document) {
    const Selection& selected = document.selection();
    if (selected.subject != Selection::Subject::Machine)
        return std::nullopt;
    const edits::OwnedItem owned = edits::ownedItem(document.value(), selected.machine, selected.items.value(0));
    const edits::Area area = owned.owner == commonId ? edits::Area::Common : edits::Area::Machine;
    const auto part = edits::partAround(document.value(), {area, owned.owner, noId, owned.item});
    return part && !part->library.isEmpty() ? part : std::nullopt;
}

void listLibrary(OpenDocument& document, const QString& entry, const QString& replaced) {
    const Shelf& shelf = document.shelf();
    const auto fileOf = [&](const QString& one) { return shelf.libraries.value(libraryPath(one, shelf.home)).home; };
    for (const QString& listed : document.value().libraries) {
        if (listed != replaced && fileOf(listed) == fileOf(entry)) {
            emit document.messageWanted(OpenDocument::tr("The document uses %1 already.").arg(listed));
            return;
        }
    }
    document.edit(replaced.isEmpty() ? OpenDocument::tr("Add a library") : OpenDocument::tr("Change a library"),
                  [&](Document& value, Selection&) {
                      if (const qsizetype index = value.libraries.indexOf(replaced); index >= 0)
                          value.libraries[index] = entry;
                      else
                          value.libraries << entry;
                  });
    emit document.messageWanted(
        libraryNotices(document.value()).value(0, OpenDocument::tr("The outline shows what %1 gives.").arg(entry)));
}

void removeLibrary(OpenDocument& document, const QString& entry) {
    const auto remove = [entry](Document& value, Selection&) { value.libraries.removeOne(entry); };
    Document after = document.value();
    after.libraries.removeOne(entry);
    after = document.withShelf(after);
    editWithSlowConsent(document, OpenDocument::tr("Remove the library"), remove,
                        [after, before = document.value()](const Document& /*withItsParts*/) {
                            return edits::consequencesOf(before, after, partsLostBetween(before, after));
                        });
}

void copyFromLibrary(OpenDocument& document, const edits::Symbol& part) {
    QString name;
    document.edit(OpenDocument::tr("Make my own copy"), [&](Document& value, Selection& selected) {
        const edits::Symbol copy = edits::makeOwnCopy(value, part);
        name = edits::partNamedBy(value, copy)->name;
        if (copy.sort == edits::Sort::Machine) {
            selected = {copy.owner, selected.scenario};
        } else if (copy.owner == commonId) {
            const Item item{copy.sort == edits::Sort::Curve ? Part::Curve : Part::Function, copy.index};
            selected.items = {edits::commonItemIn(value.machines[selected.machine], item)};
        }
    });
    emit document.messageWanted(
        OpenDocument::tr("“%1” is yours to edit, and this document uses it in place of the library's.").arg(name));
}

} // namespace sandtable::ui
