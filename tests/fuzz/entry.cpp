#include "support/parsers.h"

/// libFuzzer's entry. SANDTABLE_PARSER names the parser.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const QString parser = qEnvironmentVariable("SANDTABLE_PARSER");
    sandtable::test::feed(parser, QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
