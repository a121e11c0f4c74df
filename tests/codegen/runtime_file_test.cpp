#include "base/error.h"
#include "codegen/runtime_file.h"
#include "support/test.h"

using namespace sandtable;

class RuntimeFileTest : public QObject {
    Q_OBJECT

private slots:
    void filesAreBuiltIn() {
        QVERIFY(codegen::runtimeFile("README.md").startsWith("# Runtimes\n"));
        QVERIFY_THROWS_EXCEPTION(Error, codegen::runtimeFile("lua/missing.lua"));
    }

    void fills_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& text, const QString& expected) {
            QTest::newRow(name) << text << expected;
        };
        row("inline", "a__Name___b(\"__Name__\") -- __proto__", "aOrc_b(\"Orc\") -- __proto__");
        row("lines", "do\n  -- {{body}}\nend\n", "do\n  one\n\n  two\nend\n");
        row("empty value", "a\n\n// {{none}}\n\nb\n\n# {{none}}\n", "a\n\nb\n");
        row("values stay text", "__Marks__\n# {{Marks}}\n", "__Name__\n\n\n-- {{end}}\n__Name__\n\n\n-- {{end}}\n");
        row("else", "-- {{if on}}\na\n-- {{else}}\nb\n-- {{end}}\n# {{if not on}}\nc\n# {{else}}\nd\n# {{end}}\n",
            "a\nd\n");
        row("nested",
            "// {{if off}}\n// {{if on}}\n__Unknown__\n// {{else}}\n// {{unknown}}\n// {{end}}\n// {{end}}\na\n",
            "a\n");
        row("dropped part", "a\n\n-- {{if off}}\nb\n-- {{end}}\n\nc\n\n\nd\n", "a\n\nc\n\n\nd\n");
    }

    void fills() {
        QFETCH(QString, text);
        const QHash<QString, QString> values{
            {"Name", "Orc"}, {"body", "one\n\ntwo\n"}, {"none", ""}, {"Marks", "__Name__\n\n\n-- {{end}}"}};
        QTEST(codegen::fillTemplate(text, values, {"on"}), "expected");
    }

    void refusesMistakes() {
        for (const char* text : {"__Name__", "-- {{name}}", "-- {{if on}}", "-- {{else}}", "-- {{end}}"})
            QVERIFY_THROWS_EXCEPTION(Error, codegen::fillTemplate(text, {}));
    }
};

SANDTABLE_TEST(RuntimeFileTest)
#include "runtime_file_test.moc"
