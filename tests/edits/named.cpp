#include "edits/named.h"

#include "base/files.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"

namespace sandtable::test {

Document documentAt(const QString& path) {
    return readDocument(readFile(sourcePath("tests/data/" + path)));
}

edits::Symbol symbolNamed(const Document& document, edits::Sort sort, const QString& name) {
    const edits::References references(document);
    for (const edits::Reference& reference : references.all())
        if (reference.role == edits::Role::Declaration && reference.symbol.sort == sort && reference.text == name)
            return reference.symbol;
    if (sort != edits::Sort::Event)
        qFatal("Nothing is called %s", qPrintable(name));
    return {.sort = sort, .name = name};
}

} // namespace sandtable::test
