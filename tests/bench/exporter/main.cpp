// DOCUMENT TARGET OUT [NAME]: `sandtable export` for code, without the window that takes so long to build. With a name
// for the machine, it has the recorder.

#include "base/error.h"
#include "base/files.h"
#include "codegen/generate.h"
#include "formats/open_file.h"

int main(int argc, char** argv) {
    using namespace sandtable;
    if (argc != 4 && argc != 5)
        qFatal("Usage: %s DOCUMENT TARGET OUT [NAME]", argv[0]);
    try {
        Document document = openFile(argv[1]).document;
        if (argc == 5)
            document.machines[0].name = argv[4];
        const codegen::Generated generated = codegen::generate(argv[2], document, 0, 0, {.records = argc == 5});
        if (!generated.errors.empty())
            throw Error(generated.errors.front().message);
        writeFile(argv[3], generated.code.toUtf8());
    } catch (const Error& error) {
        qFatal("%s", qPrintable(error.message()));
    }
}
