#pragma once

#include <QStringList>

namespace sandtable::test {

struct ToolOutput {
    bool succeeded = false;
    QByteArray out;
    QByteArray err;
};

/// Runs another program to its end, with `input` on its standard input.
ToolOutput runTool(const QString& program, const QStringList& arguments, const QByteArray& input = {});

/// The path of "godot4" or "dotnet"; empty if there is none, and then what needs it is to be skipped.
QString findRuntime(const QString& name);

/// What `dotnet` is given, ahead of the sources, to compile them. It starts the compiler directly, so neither MSBuild
/// nor NuGet runs, and nothing uses the network. NAME.dll then needs `dotnetRuntimeConfig` in NAME.runtimeconfig.json.
QStringList csharpCompilerArguments(const QString& dotnet);
inline constexpr auto dotnetRuntimeConfig = R"({"runtimeOptions": {"rollForward": "LatestMajor",
    "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}})";

} // namespace sandtable::test
