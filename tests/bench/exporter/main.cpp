// DOCUMENT TARGET OUT: `sandtable export` for code, without the window that takes so long to build.

#include "base/error.h"
#include "base/files.h"
#include "codegen/generate.h"
#include "formats/open_file.h"

int main(int argc, char** argv) {
    using namespace sandtable;
    if (argc != 4)
        qFatal("Usage: %s DOCUMENT TARGET OUT", argv[0]);
    try {
        const codegen::Generated generated = codegen::generate(argv[2], openFile(argv[1]).document, 0);
        if (!generated.errors.empty())
            throw Error(generated.errors.front().message);
        writeFile(argv[3], generated.code.toUtf8());
    } catch (const Error& error) {
        qFatal("%s", qPrintable(error.message()));
    }
}
