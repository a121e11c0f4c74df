#include "support/files.h"

#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"

namespace sandtable::test {

QString sourcePath(const QString& relative) {
    return QString(SOURCE_DIR "/") + relative;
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
