#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class JsTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;

    QString run(const QString& script) const {
        m_workshop.write("main.mjs", script);
        return m_workshop.run("node", {"main.mjs"});
    }

private slots:
    void givesTheEnginesTrace() {
        const std::vector<test::Specimen> all = test::specimens(60);
        m_workshop.writeAll(codegen::js, ".mjs", all);
        QCOMPARE(run(QString(R"(
            const load = async name => (await import("./" + name + ".mjs")).default;
            for (let index = 0; index < %1; ++index) {
                const Machine = await load("m" + index);
                const selfTest = await load("m" + index + "_test");
                if (selfTest(Machine, saved => JSON.parse(JSON.stringify(saved))) < 3) console.log("too short", index);
                new Machine(new (await load("m" + index + "_host"))()).update(1);
            }
            console.log("done");)")
                         .arg(all.size())),
                 "done");
    }

    void selfTestNoticesAnotherMachine() {
        m_workshop.writeWrongOne(codegen::js, ".mjs");
        QVERIFY(run("import M from './m0.mjs'; import test from './m0_test.mjs'; test(M);").contains("thinks: "));
    }

    void theInterface() {
        m_workshop.writeInterfaceTest("js", ".mjs");
        QCOMPARE(m_workshop.run("node", {"interface.mjs"}), "done");
    }
};

SANDTABLE_TEST(JsTest)
#include "js_test.moc"
