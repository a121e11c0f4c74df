#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "codegen/generate.h"
#include "codegen/runtime_file.h"
#include "formats/open_file.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/test.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace sandtable;

class UnityTest : public QObject {
    Q_OBJECT

    static Document inspectorDocument() {
        return openFile(test::sourcePath("tests/data/unity/inspector.sandtable")).document;
    }

    static QMap<QString, codegen::File> filesOf(const Document& document, const QString& nameSpace = {}) {
        QMap<QString, codegen::File> files;
        for (const codegen::File& file : codegen::generateFolder("unity", document, nameSpace).files)
            files[file.path] = file;
        return files;
    }

    static QString guidOf(const codegen::File& meta) { return meta.text.section('\n', 1, 1).section(' ', 1); }

    /// Each machine is named after a word in the package's code, or after the stem of a component's name.
    static Document withEveryNameOfThePackage() {
        static const QRegularExpression prose("//.*|\"[^\"\n]*\"");
        static const QRegularExpression word(R"(\b([A-Z]\w*?)(Behaviour)?\b)");
        QStringList names{"Door", "DoorBehaviour", "DOOR"};
        for (const QString& file : QDir(test::sourcePath("resources/runtimes/unity")).entryList({"*.cs"}))
            for (auto found = word.globalMatch(codegen::runtimeFile("unity/" + file).remove(prose)); found.hasNext();) {
                const QRegularExpressionMatch match = found.next();
                names << match.captured(0) << match.captured(1);
            }
        names.removeDuplicates();
        Document document = inspectorDocument();
        Machine machine = test::machineFrom(R"("states": [{"name": "A"}])");
        for (const QString& name : std::as_const(names)) {
            machine.name = name;
            document.machines << machine;
        }
        return document;
    }

    /// As in Unity, the engine, the packages and the game are assemblies of their own.
    static QString compilePackages(const test::CSharp& compiler, const test::Workshop& workshop,
                                   const QStringList& paths) {
        workshop.copy("tests/data/unity/UnityEngine.cs");
        workshop.copy("tests/data/unity/Engine.cs");
        const QString said =
            compiler.compile(workshop, {"-target:library", "-out:UnityEngine.dll", "UnityEngine.cs", "Engine.cs"});
        const QStringList sources = paths.filter(QRegularExpression(R"(\.cs$)"));
        return said +
               compiler.compile(workshop,
                                QStringList{"-target:library", "-out:Packages.dll", "-r:UnityEngine.dll"} + sources);
    }

    static void addCompilers() {
        QTest::addColumn<QString>("dotnet");
        QTest::newRow("Mono") << QString();
        if (const QString dotnet = test::findRuntime("dotnet"); !dotnet.isEmpty())
            QTest::newRow(".NET") << dotnet;
    }

private slots:
    void theComponentsPlay_data() { addCompilers(); }
    void theComponentsPlay() {
        QFETCH(QString, dotnet);
        const test::CSharp compiler{dotnet};
        const test::Workshop workshop;
        QCOMPARE(compilePackages(compiler, workshop,
                                 workshop.exportInto("monster", "unity", test::example("monster")) +
                                     workshop.exportInto("probes", "unity", inspectorDocument(), "Probes")),
                 "");
        workshop.copy("tests/data/unity/Game.cs");
        QCOMPARE(compiler.compile(workshop, {"-r:UnityEngine.dll", "-r:Packages.dll", "Game.cs"}), "");
        QCOMPARE(compiler.run(workshop), "done");
    }

    void examplesAndAwkwardNamesCompile_data() { addCompilers(); }
    void examplesAndAwkwardNamesCompile() {
        QFETCH(QString, dotnet);
        const test::Workshop workshop;
        QStringList paths = workshop.exportInto("awkward", "unity", {{test::awkwardMachine()}}, "My.Game");
        paths += workshop.exportInto("recorded", "unity", test::example("squad"), "Recorded", true);
        paths += workshop.exportInto("names", "unity", withEveryNameOfThePackage(), "Names");
        QCOMPARE(paths.join('\n').toLower().split('\n').removeDuplicates(), 0);
        for (const QString& name : test::exampleNames())
            paths += workshop.exportInto(name, "unity", test::example(name), "Example" + QString::number(paths.size()));
        QCOMPARE(compilePackages({dotnet}, workshop, paths), "");
    }

    void itIsAPackage() {
        const auto files = filesOf(test::example("monster"), "My.Game");
        const auto json = [&](const char* path) { return QJsonDocument::fromJson(files[path].text.toUtf8()).object(); };
        QCOMPARE(json("package.json")["name"].toString(), "com.sandtable.my.game");
        QCOMPARE(json("Runtime/Sandtable.asmdef")["name"].toString(), "My.Game");
        QVERIFY(files["Runtime/Machines/MonsterBehaviour.cs"].text.contains("public class MonsterBehaviour "));
        QSet<QString> guids;
        for (const codegen::File& file : files) {
            QVERIFY2(file.isUsers || file.text.left(250).contains(codegen::generatedFileNote), qPrintable(file.path));
            QVERIFY(!file.path.contains('/') ||
                    files[file.path.section('/', 0, -2) + ".meta"].text.contains("folderAsset"));
            if (file.path.endsWith(".meta"))
                continue;
            const QString guid = guidOf(files.value(file.path + ".meta"));
            QVERIFY2(guid.contains(QRegularExpression("^[0-9a-f]{32}$")) && !guids.contains(guid),
                     qPrintable(file.path));
            guids << guid;
        }
    }

    /// Scenes hold these numbers, so they may never change.
    void scenesKeepTheirReferences() {
        Document changed = test::example("monster");
        std::ranges::reverse(changed.machines);
        std::ranges::reverse(changed.kinds);
        const QString meta = "Runtime/Machines/MonsterBehaviour.cs.meta";
        for (const Document& document : {test::example("monster"), changed}) {
            QCOMPARE(guidOf(filesOf(document)[meta]), "b7aca5f7f4ef5b101fd5b935e59a7bd3");
            QVERIFY(filesOf(document)["Runtime/Choices.cs"].text.contains("Ogre = 68613298"));
        }
        QVERIFY(guidOf(filesOf(changed, "Other")[meta]) != guidOf(filesOf(changed)[meta]));
    }

    void itListsWhatIsLeftToTheGame() {
        QCOMPARE(codegen::generateFolder("unity", test::example("boss")).notices, QStringList());
        QCOMPARE(codegen::generateFolder("unity", test::example("tactics")).notices,
                 QStringList{"Your host has to answer: IsFree, Step, EndTurn."});
    }

    void aNamespaceCannotHideUnitysNames() {
        QVERIFY_THROWS_EXCEPTION(Error, codegen::generateFolder("unity", test::example("monster"), "Game.Physics"));
    }
};

SANDTABLE_TEST(UnityTest)
#include "unity_test.moc"
