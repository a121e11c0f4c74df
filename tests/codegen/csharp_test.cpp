#include "codegen/generate.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class CSharpTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;
    test::CSharp m_mono;

    QString run(const QStringList& arguments, const QString& statements, const QString& declarations = {}) const {
        m_workshop.write("main.cs",
                         declarations + "static class Program { static void Main() {\n" + statements + "} }\n");
        const QString said = m_mono.compile(m_workshop, QStringList{"main.cs"} + arguments);
        return said.isEmpty() ? m_mono.run(m_workshop) : said;
    }

    /// The statements are those of a component, whose machine's first action asks for the machine.
    QString playInUnity(const QString& statements) const {
        const Document document{{test::machineFrom(R"j("actions": [{"name": "Begin"}], "states": [
            {"name": "A", "enter": ["Begin()"], "transitions": [{"on": "go", "to": "C"}, {"after": 1, "to": "B"}]},
            {"name": "B"}, {"name": "C"}])j")}};
        m_workshop.write("M.cs", codegen::generate("csharp", document, 0).code);
        m_workshop.write("MHost.cs", codegen::generate("csharp", document, 0, 0, {codegen::Output::Host}).code);
        return run(
            {"-define:UNITY_5_3_OR_NEWER", "M.cs", "MHost.cs"}, "new Frames().Play();",
            "namespace UnityEngine { public class MonoBehaviour {} public static class Time { public static float deltaTime = 0.5f; } }"
            "class Frames : MHost, M.IHost { void Show() { System.Console.Write(Machine.Active()[0]); }"
            "public void Begin() { if (Machine == null) System.Console.Write(\"enters \"); }"
            "public void Play() {" +
                statements + "} }");
    }

private slots:
    void givesTheEnginesTrace() { QCOMPARE(m_mono.replay(test::specimens(25)), "done"); }
    void theInterface() { QCOMPARE(m_mono.checkInterface(), "done"); }

    void selfTestNoticesAnotherMachine() {
        m_workshop.writeWrongOne(codegen::csharp, ".cs");
        QVERIFY(run({"m0.cs", "m0_test.cs"}, "M0SelfTest.Run();").contains("thinks: "));
    }

    void theBehaviourDrivesTheMachine() {
        QCOMPARE(playInUnity("Start(); for (int frame = 0; frame < 2; ++frame) { Update(); Show(); }"), "enters AB");
    }

    void theBehaviourIsUsableBeforeStart() {
        QCOMPARE(playInUnity("Machine.Send(\"go\"); Show(); Start(); Update(); Show();"), "enters AC");
    }
};

SANDTABLE_TEST(CSharpTest)
#include "csharp_test.moc"
