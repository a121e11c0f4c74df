#include "base/files.h"
#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;

class TypeScriptTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;

    /// Only Debian's own build of Node looks in the folder where Debian keeps the compiler's modules.
    QString compile(const QStringList& arguments) const {
        return m_workshop.run("env",
                              QStringList{"NODE_PATH=/usr/share/nodejs", "tsc", "--strict", "--noImplicitOverride",
                                          "--skipDefaultLibCheck", "--target", "es2017", "--module", "node16"} +
                                  arguments);
    }

private slots:
    void initTestCase() {
        m_workshop.write("package.json", R"({"type": "module"})");
        m_workshop.exportInto("behaviour", "js", test::example("monster"));
    }

    void aTypedGamePlays() {
        m_workshop.copy("tests/data/typescript/game.ts");
        QCOMPARE(compile({"game.ts"}), "");
        QCOMPARE(m_workshop.run("node", {"game.js"}), "> Patrol\nMonster growls\nPatrol > Attack\nAttack > Flee");
    }

    void mistakesDoNotCompile() {
        const QString path = "tests/data/typescript/mistakes.ts";
        const QStringList lines = QString::fromUtf8(readFile(test::sourcePath(path))).split('\n');
        QStringList expected;
        for (int index = 0; index < lines.size(); ++index)
            if (lines[index].contains("// TS"))
                expected << QString("mistakes.ts %1 %2").arg(index + 1).arg(lines[index].section("// ", 1));
        m_workshop.copy(path);
        m_workshop.exportInto("guard", "js", test::example("guard"));
        const QRegularExpression error(R"(\((\d+),\d+\): error (TS\d+).*)");
        QStringList found = compile({"--noEmit", "mistakes.ts"}).split('\n').filter(error);
        // TypeScript 4.9 has a number of its own for a value that is possibly null and has a name.
        found.replaceInStrings("TS18047", "TS2531");
        QCOMPARE(found.replaceInStrings(error, R"( \1 \2)"), expected);
    }

    void allDeclarationsCompile() {
        QStringList paths = m_workshop.exportInto("awkward", "js", {{test::awkwardMachine()}});
        for (const QString& name : test::exampleNames())
            paths += m_workshop.exportInto(name, "js", test::example(name));
        QCOMPARE(compile(paths.filter(".d.ts") << "--noEmit"), "");
    }

    void theRecorderHasTypesToo() {
        m_workshop.exportInto("recorded", "js", test::example("monster"), {}, true);
        m_workshop.write("recording.ts", R"(import { Crew, watch } from "./recorded/index.js";
            const crew = new Crew(null), lines: string[] = [];
            crew.record(line => { lines.push(line); }, 0);
            crew.record(null, 30);
            crew.dump(line => { lines.push(line); });
            watch("recorded", newer => crew.reload(newer))();)");
        QCOMPARE(compile({"--noEmit", "recording.ts"}), "");
    }

    void callbacksNameTheirParameters() {
        const codegen::Folder folder = codegen::generateFolder("js", test::example("monster"));
        const QString& text = std::ranges::find(folder.files, "index.d.ts", &codegen::File::path)->text;
        QVERIFY(text.contains("spawn: ((piece: Piece, at: Position) => Host | null) | null;"));
        QVERIFY(text.contains("onChange: ((from: Monster.State, to: Monster.State) => void) | null;"));
        QVERIFY(!text.contains("value1: "));
    }
};

SANDTABLE_TEST(TypeScriptTest)
#include "typescript_test.moc"
