#include "app/designer.h"
#include "base/files.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

#include <QProcess>

using namespace sandtable;
using test::Designer;

class ExportingTest : public QObject {
    Q_OBJECT

    static void openMonster(Designer& designer, const QList<ExportTarget>& exports = {}) {
        Document document = test::example("monster");
        document.exports = exports;
        QDir(designer.folder.path()).mkdir("game");
        writeFile(designer.folder.filePath("game/monster.sandtable"), writeDocument(document));
        designer.window.files().open(designer.folder.filePath("game/monster.sandtable"));
        designer.settle();
    }

private slots:
    void anExportIsRememberedAndKeptCurrent() {
        Designer designer;
        openMonster(designer);
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_E); },
                          [&] {
                              designer.choose("Format", "Lua module");
                              designer.fill("File", "ogre.lua");
                              designer.clickButton("With a self-test");
                              designer.clickButton("Export on every save");
                              designer.clickButton("Export");
                          });
        QCOMPARE(designer.document().exports,
                 (QList<ExportTarget>{
                     {.format = "lua", .file = "ogre.lua", .machine = "Monster", .selfTest = true, .onSave = true}}));
        designer.select("Flee");
        designer.fill("Name", "Bolt");
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readFile(designer.folder.filePath("game/ogre.lua")).contains("Bolt"));
        QProcess lua;
        lua.setWorkingDirectory(designer.folder.filePath("game"));
        lua.start("lua5.4", {"-e", "print(require('ogre_test')(require('ogre')))"});
        QVERIFY(lua.waitForFinished());
        QCOMPARE(lua.readAllStandardOutput() + lua.readAllStandardError(), "100\n");
    }

    void aDocumentWritesElsewhereOnlyAfterAYes_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("above its folder") << "../outside.lua";
        QTest::newRow("through a link") << "link/outside.lua";
        QTest::newRow("another kind of file") << "notes.txt";
    }

    void aDocumentWritesElsewhereOnlyAfterAYes() {
        QFETCH(QString, file);
        Designer designer;
        for (const bool agrees : {false, true}) {
            openMonster(designer, {{.format = "lua", .file = file, .onSave = true}});
            QFile::link(designer.folder.path(), designer.folder.filePath("game/link"));
            QVERIFY(!QFile::exists(designer.folder.filePath("game/" + file)));
            designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); },
                              [&] { designer.clickButton(agrees ? "Write it" : "Don't write"); });
            designer.press(Qt::CTRL | Qt::Key_S);
            QCOMPARE(QFile::exists(designer.folder.filePath("game/" + file)), agrees);
        }
    }

    void aFailedExportDoesNotKeepTheDocumentFromBeingSaved() {
        Designer designer;
        openMonster(designer, {{.format = "lua", .file = "ogre.lua", .onSave = true}});
        designer.select("Flee");
        designer.fill("Enter", "Nonsense(");
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(!designer.window.isWindowModified());
        QVERIFY2(designer.message().startsWith("The document is saved, but not exported"),
                 qPrintable(designer.message()));
    }
};

SANDTABLE_TEST(ExportingTest)
#include "exporting_test.moc"
