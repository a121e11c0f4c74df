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
                if ((await load("m" + index + "_test"))(Machine) < 3) console.log("too short", index);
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
        m_workshop.write("parts.mjs", codegen::generate("js", {{test::partsMachine()}}, 0).code);
        QCOMPARE(run(R"(
            import Machine from "./parts.mjs";
            const kept = {};
            const host = { getShared: name => kept[name], setShared(name, value) { kept[name] = value; } };
            let m = new Machine(host, { step: 10 });
            const before = m.get("pool");
            m.set("n", 1); m.set("pool", 100); m.send("add", 2); m.send("unheard of"); m.think(0);
            m.send("add");
            m = Machine.load(host, JSON.parse(JSON.stringify(m.save())));
            for (let frame = 0; frame < 6; ++frame) m.update(1 / 60);
            console.log([before, m.get("n"), m.get("step"), m.get("pool"), m.active()].join(" "));)"),
                 "7 241 10 100 A");
    }
};

SANDTABLE_TEST(JsTest)
#include "js_test.moc"
