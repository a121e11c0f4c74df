#include "codegen/cpp_printer.h"
#include "codegen/languages.h"

namespace sandtable::codegen {
namespace {

QString cppSkeleton(const Module& module, const QString& file) {
    return CppPrinter(module, false).hostSkeleton(file);
}

QString cppTest(const Module& module, const QString& file, const Tape& tape) {
    return CppPrinter(module, false).selfTest(file, tape);
}

} // namespace

const Language cpp{[](const Module& module) { return CppPrinter(module, false).file(); }, cppSkeleton, cppTest};
const Language cppClasses{[](const Module& module) { return CppPrinter(withChangeState(module), true).file(); },
                          cppSkeleton, cppTest};

} // namespace sandtable::codegen
