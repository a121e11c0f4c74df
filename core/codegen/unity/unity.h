#pragma once

#include "codegen/whole/whole.h"

namespace sandtable::codegen {

/// A package for Unity: the C# classes, and the components in resources/runtimes/unity around them.
Folder unityPackage(const Document& document, const FolderOptions& options);

/// What a machine's component fills its template with, besides names.
struct UnityParameters {
    QHash<QString, QString> code;
    QSet<QString> features;
};

UnityParameters unityParametersOf(const MachineClass& machine, classes::ClassPrinter& printer);
/// The same for the enums that the Inspector offers, and for making scenarios and machines by name.
QHash<QString, QString> unityChoicesOf(const Whole& whole, const Document& document,
                                       const classes::ClassPrinter& printer);

} // namespace sandtable::codegen
