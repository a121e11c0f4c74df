#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class CSharpTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;

    QString run(const QStringList& arguments, const QString& statements, const QString& declarations = {}) const {
        m_workshop.write("main.cs",
                         declarations + "static class Program { static void Main() {\n" + statements + "} }\n");
        const QString said = m_workshop.run("mcs", QStringList{"-langversion:4", "-warn:4", "-warnaserror",
                                                               "-codepage:utf8", "-out:main.exe", "main.cs"} +
                                                       arguments);
        return said.isEmpty() ? m_workshop.run("mono", {"main.exe"}) : said;
    }

private slots:
    void givesTheEnginesTrace() {
        const std::vector<test::Specimen> all = test::specimens(25);
        m_workshop.writeAll(codegen::csharp, ".cs", all);
        QStringList files;
        QString statements;
        for (int index = 0; index < std::ssize(all); ++index) {
            for (const char* part : {"", "_test", "_host"})
                files << QString("m%1%2.cs").arg(index).arg(part);
            statements += QString("if (M%1SelfTest.Run() < 3) return; new M%1(new M%1Host()).Update(1);\n").arg(index);
        }
        const QString said = run(files, statements + "System.Console.Write(\"done\");");
        QVERIFY2(said == "done", qPrintable(said));
    }

    void selfTestNoticesAnotherMachine() {
        m_workshop.writeWrongOne(codegen::csharp, ".cs");
        QVERIFY(run({"m0.cs", "m0_test.cs"}, "M0SelfTest.Run();").contains("thinks: "));
    }

    void theBehaviourDrivesTheMachine() {
        const Document document{{test::machineFrom(
            R"("states": [{"name": "A", "transitions": [{"after": 1, "to": "B"}]}, {"name": "B"}])")}};
        m_workshop.write("M.cs", codegen::generate("csharp", document, 0).code);
        m_workshop.write("MHost.cs", codegen::generate("csharp", document, 0, 0, {codegen::Output::Host}).code);
        QCOMPARE(
            run({"-define:UNITY_5_3_OR_NEWER", "M.cs", "MHost.cs"}, "new Frames().Play();",
                "namespace UnityEngine { public class MonoBehaviour {} public static class Time { public static float deltaTime = 0.5f; } }"
                "class Frames : MHost { public void Play() { Start(); for (int frame = 0; frame < 2; ++frame) {"
                "Update(); System.Console.Write(Machine.Active()[0]); } } }"),
            "AB");
    }
};

SANDTABLE_TEST(CSharpTest)
#include "csharp_test.moc"
