#pragma once

#include "codegen/classes/class_printer.h"

namespace sandtable::codegen {

/// Typed GDScript for Godot 4, a file for each class. They find each other by `preload` and declare no
/// global name, so they also run in a project that the editor has never opened.
class GdScriptClasses : public classes::ClassPrinter {
public:
    explicit GdScriptClasses(const classes::Package& package);

    std::vector<File> files() override;
    using ClassPrinter::print;
    QString print(const Expr& expression) override;
    QString typeCode(Type type) override;
    /// Whether the code has ints for the values of this enum.
    bool isPlainInt(Type type) const;
    /// Of a class, from the export's folder.
    QString pathOf(Type type) const;
    /// The constants by which the file at `path` finds the classes that have been named since the last call, other
    /// than those that it inherits from the class `base`. For that, files() must have been called.
    QString preloadsCode(const QString& path, int base = none);
    /// `##` lines.
    QString docComment(const QString& text);

protected:
    Spelling spellingOf(classes::Builtin which, const Expr& node) override;
    QString listLiteral(Type type, const QStringList& elements) override;
    QString recordLiteral(Type type) override { return nameOf(type) + ".new()"; }
    QString referenceTo(Type type) override;
    QString parameterCode(const Expr& parameter, bool isUsed) override;
    QString switchCode(const Statement& switching) override;

private:
    QString namesConstant(Type enumeration) const;
    QString enumCode(Type type);
    QString fieldsCode(Type type);
    QString classCode(Type type);

    QHash<int, QString> m_paths;
    std::map<int, std::set<int>> m_preloaded; ///< By class, with those of its bases.
    std::set<int> m_lastPreloaded;
};

/// As `preload` takes it. Both are from the same folder.
QString relativePath(const QString& fromFile, const QString& toFile);
/// Godot's editor indents with tabs.
QString withTabs(const QString& code);

} // namespace sandtable::codegen
