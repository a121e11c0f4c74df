#include "support/files.h"

#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"

#include <QFileInfo>

namespace sandtable::test {

QString sourcePath(const QString& relative) {
    // Under Wine the path gets its drive from the first working directory.
    static const QString root = QFileInfo(SOURCE_DIR).absoluteFilePath();
    return root + '/' + relative;
}

QString corpusPath(const QString& relative) {
    const QString corpus = qEnvironmentVariable("SANDTABLE_CORPUS");
    return corpus.isEmpty() ? corpus : corpus + '/' + relative;
}

Document example(const QString& name) {
    return openFile(sourcePath("resources/examples/" + name + ".sandtable")).document;
}

Machine machineFrom(const QString& keys) {
    return readDocument(R"({"sandtable": 1, "machines": [{"name": "M", )" + keys.toUtf8() + "}]}").machines.first();
}

} // namespace sandtable::test
