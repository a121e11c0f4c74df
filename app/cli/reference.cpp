#include "cli/commands.h"
#include "formats/sandtable/document_file.h"
#include "vocabulary/vocabulary.h"

namespace sandtable::cli {

int vocabularyCommand(Call& call) {
    call.parse(Call::Files::None);
    call.write(vocabularyPage().toUtf8());
    return Success;
}

int schemaCommand(Call& call) {
    call.parse(Call::Files::None);
    call.write(documentSchema());
    return Success;
}

} // namespace sandtable::cli
