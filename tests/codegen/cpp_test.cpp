#include "base/lists.h"
#include "codegen/generate.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class CppTest : public QObject {
    Q_OBJECT

    static constexpr int specimensInARow = 6;

    test::Workshop m_workshop;
    std::vector<test::Specimen> m_specimens;

    QString run(const QString& includes, const QString& statements, const QStringList& options = {}) const {
        m_workshop.write("main.cpp", includes + "#include <cstdio>\nint main() {\n" + statements + "}\n");
        const QString said = test::compileCpp(m_workshop, QStringList{"main.cpp"} + options);
        return said.isEmpty() ? m_workshop.run("./main", {}) : said;
    }

private slots:
    void initTestCase() { m_specimens = test::specimens(8); }

    /// Qt Test's watchdog times each row, and the compiler is slow.
    void givesTheEnginesTrace_data() {
        QTest::addColumn<bool>("hasClasses");
        QTest::addColumn<int>("first");
        for (const bool hasClasses : {false, true})
            for (int first = 0; first < std::ssize(m_specimens); first += specimensInARow)
                QTest::addRow("%s from %d", hasClasses ? "classes" : "switch", first) << hasClasses << first;
    }
    void givesTheEnginesTrace() {
        QFETCH(bool, hasClasses);
        QFETCH(int, first);
        const std::vector<test::Specimen> some(
            m_specimens.begin() + first, m_specimens.begin() + std::min(first + specimensInARow, countOf(m_specimens)));
        m_workshop.writeAll(hasClasses ? codegen::cppStatePattern : codegen::cpp, ".h", some);
        QString includes;
        QString statements;
        for (int index = 0; index < std::ssize(some); ++index) {
            includes += QString("#include \"m%1_test.h\"\n#include \"m%1_host.h\"\n").arg(index);
            statements +=
                QString("{ std::printf(\"%s\", M%1SelfTest::run().c_str()); M%1Host host; M%1(host).update(1); }\n")
                    .arg(index);
        }
        const QString said = run(includes, statements + "std::puts(\"done\");");
        QVERIFY2(said == "done", qPrintable(said));
    }

    void theInterface() {
        m_workshop.writeInterfaceTest("cpp", ".h");
        QCOMPARE(test::compileCpp(m_workshop, {"interface.cpp"}), "");
        QCOMPARE(m_workshop.run("./main", {}), "done");
    }

    void saysWhyItCannotLoadWithoutExceptions() {
        m_workshop.writeInterfaceTest("cpp", ".h");
        QCOMPARE(run("#include \"first.h\"\n", "First::Host host; First::load(host, {});", {"-fno-exceptions"}),
                 "First: this is not a saved game\n./main failed");
    }

    void selfTestNoticesAnotherMachine() {
        m_workshop.writeWrongOne(codegen::cpp, ".h");
        QVERIFY(run("#include \"m0_test.h\"\n", "std::puts(M0SelfTest::run().c_str());").startsWith("After "));
    }

    void theStatePatternHasAClassForEachState() {
        const Document document = test::example("monster");
        const QString code = codegen::generate("cpp", document, 0, 0, {.style = "classes"}).code;
        QVERIFY(code.contains("class PatrolState final") && code.contains("void Execute(Monster& self)"));
        QVERIFY(code.contains("self.ChangeState(State::Attack);"));
        m_workshop.write("Monster.h", code);
        m_workshop.write("host.h", codegen::generate("cpp", document, 0, 0, {codegen::Output::Host}).code);
        QCOMPARE(run("#include \"host.h\"\n",
                     "MonsterHost host; Monster monster(host); monster.ChangeState(Monster::State::Attack);"
                     "monster.Update(0); std::puts(Monster::nameOf(monster.active()[0]).c_str());"),
                 "Flee");
    }
};

SANDTABLE_TEST(CppTest)
#include "cpp_test.moc"
