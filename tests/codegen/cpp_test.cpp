#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class CppTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;

    QString run(const QString& includes, const QString& statements) const {
        m_workshop.write("main.cpp", includes + "#include <cstdio>\nint main() {\n" + statements + "}\n");
        const QString said = m_workshop.run("g++", {"-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                                                    "-fmax-errors=5", "-ffp-contract=off", "main.cpp", "-o", "main"});
        return said.isEmpty() ? m_workshop.run("./main", {}) : said;
    }

private slots:
    void givesTheEnginesTrace_data() {
        QTest::addColumn<bool>("hasClasses");
        QTest::newRow("switch") << false;
        QTest::newRow("classes") << true;
    }
    void givesTheEnginesTrace() {
        QFETCH(bool, hasClasses);
        const std::vector<test::Specimen> all = test::specimens(8);
        m_workshop.writeAll(hasClasses ? codegen::cppClasses : codegen::cpp, ".h", all);
        QString includes;
        QString statements;
        for (int index = 0; index < std::ssize(all); ++index) {
            includes += QString("#include \"m%1_test.h\"\n#include \"m%1_host.h\"\n").arg(index);
            statements +=
                QString("{ std::printf(\"%s\", M%1SelfTest::run().c_str()); M%1Host host; M%1(host).update(1); }\n")
                    .arg(index);
        }
        const QString said = run(includes, statements + "std::puts(\"done\");");
        QVERIFY2(said == "done", qPrintable(said));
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
                     "monster.Update(0.2); std::puts(Monster::nameOf(monster.active()[0]).c_str());"),
                 "Flee");
    }
};

SANDTABLE_TEST(CppTest)
#include "cpp_test.moc"
