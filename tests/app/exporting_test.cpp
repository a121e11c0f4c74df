#include "app/designer.h"
#include "base/files.h"
#include "base/lists.h"
#include "exporting/exports.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/test.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QTableView>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

class ExportingTest : public QObject {
    Q_OBJECT

    static void openMonster(Designer& designer, const QList<ExportTarget>& exports = {}) {
        Document document = test::example("monster");
        document.exports = exports;
        QDir(designer.folder.path()).mkdir("game");
        writeFile(designer.folder.filePath("game/monster.sandtable"), writeDocument(document));
        designer.open(designer.folder.filePath("game/monster.sandtable"));
    }

    static void inExportDialog(Designer& designer, const std::function<void()>& steps) {
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_E); }, steps);
    }

    static void chooseWhole(Designer& designer, const QString& format) {
        designer.showPanel("Whole document");
        designer.choose("Format", findNamed(folderFormats(), format)->title);
    }

    static void waitForText(Designer& designer, const QString& field, const QString& part) {
        designer.waitUntil(
            [&] { return designer.window.findChild<QDialog*>() && textOf(designer, field).contains(part); });
    }

    /// Empty while it is hidden.
    static QString textOf(Designer& designer, const QString& field) {
        for (const QWidget* widget : designer.window.findChild<QDialog*>()->findChildren<QWidget*>())
            if (widget->accessibleName() == field && widget->isVisible())
                return widget->property(widget->inherits("QPlainTextEdit") ? "plainText" : "text").toString();
        return {};
    }

    /// Gives what the list says of it.
    static QString clickFile(Designer& designer, const QString& name) {
        auto& list = designer.the<QTreeWidget>("Files");
        const QTreeWidgetItem* row = list.findItems(name, Qt::MatchExactly | Qt::MatchRecursive).value(0);
        if (!row)
            return "not listed";
        const QString change = row->text(1);
        list.scrollToItem(row);
        designer.clickOn(*list.viewport(), list.visualItemRect(row).center());
        return change;
    }

    static bool canExport(Designer& designer) {
        const auto buttons = designer.window.findChild<QDialog*>()->findChildren<QPushButton*>();
        return (*std::ranges::find(buttons, "Export", &QPushButton::text))->isEnabled();
    }

    static void renameMonster(Designer& designer, const QString& name) {
        designer.pick("Monster");
        designer.fill("Name", name);
    }

    QUrl m_opened;

public slots:
    void openUrl(const QUrl& url) { m_opened = url; }

private slots:
    void init() { QSettings().clear(); }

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
        test::needTool("lua5.4");
        QProcess lua;
        lua.setWorkingDirectory(designer.folder.filePath("game"));
        lua.start("lua5.4", {"-e", "print(require('ogre_test')(require('ogre')))"});
        QVERIFY(lua.waitForFinished());
        QCOMPARE(lua.readAllStandardOutput() + lua.readAllStandardError(), "100\n");
    }

    void aDesignDocumentIsRememberedAndKeptCurrent() {
        Designer designer;
        openMonster(designer);
        const QString page = designer.folder.filePath("game/monster.html");
        inExportDialog(designer, [&] {
            designer.showPanel("Design document");
            waitForText(designer, "Progress", "ready");
            designer.clickButton("Export on every save");
            designer.clickButton("Export");
        });
        QCOMPARE(designer.document().exports, (QList<ExportTarget>{{.format = "html",
                                                                    .file = "monster.html",
                                                                    .scenario = "The monster flees",
                                                                    .onSave = true,
                                                                    .all = true}}));
        QVERIFY(readFile(page).contains("<h1>Monster and Player</h1>"));
        renameMonster(designer, "Troll");
        designer.press(Qt::CTRL | Qt::Key_S);
        designer.waitUntil([&] { return readFile(page).contains("<h1>Troll and Player</h1>"); });

        inExportDialog(designer, [&] {
            designer.showPanel("Design document");
            designer.clickButton("Only the machine Troll");
            waitForText(designer, "Progress", "ready");
            designer.clickButton("Export");
        });
        QCOMPARE(designer.document().exports.value(1).machine, "Troll");
        QVERIFY(readFile(designer.folder.filePath("game/Troll.html")).contains("<h1>Troll</h1>"));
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
            test::makeLink(designer.folder.path(), designer.folder.filePath("game/link"));
            QVERIFY(!QFile::exists(designer.folder.filePath("game/" + file)));
            designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_S); },
                              [&] { designer.clickButton(agrees ? "Write it" : "Don't write"); });
            designer.press(Qt::CTRL | Qt::Key_S);
            QCOMPARE(QFile::exists(designer.folder.filePath("game/" + file)), agrees);
        }
    }

    void aFailedExportDoesNotKeepTheDocumentFromBeingSaved() {
        Designer designer;
        openMonster(designer, {{.format = "lua", .file = "ogre.lua", .onSave = true},
                               {.format = "lua", .file = "ai", .onSave = true, .all = true}});
        designer.select("Flee");
        designer.fill("Enter", "Nonsense(");
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(!designer.window.isWindowModified());
        QVERIFY2(designer.message().startsWith("The document is saved, but not exported"),
                 qPrintable(designer.message()));
        QVERIFY2(designer.message().contains("ai: Monster, Flee: "), qPrintable(designer.message()));
    }

    void aWholeDocumentIsPreviewedExportedAndKeptCurrent() {
        Designer designer;
        openMonster(designer);
        const QDir folder(designer.folder.filePath("game/monster_cpp"));
        inExportDialog(designer, [&] {
            chooseWhole(designer, "cpp");
            designer.fill("Namespace", "Cave");
            waitForText(designer, "Code", "namespace Cave");
            const QString notices = textOf(designer, "Notices");
            const QString first = textOf(designer, "Code");
            const QString change = clickFile(designer, "monster.cpp");
            const QString shown = textOf(designer, "Code");
            designer.clickButton("Export on every save");
            designer.clickButton("Export");
            QVERIFY2(notices.contains("Your host has to answer: position"), qPrintable(notices));
            QCOMPARE(first.toUtf8(), readFile(folder.filePath("host.h")));
            QCOMPARE(change, "new");
            QCOMPARE(shown.toUtf8(), readFile(folder.filePath("monster.cpp")));
        });
        const QList<ExportTarget> remembered{
            {.format = "cpp", .file = "monster_cpp", .onSave = true, .all = true, .nameSpace = "Cave"}};
        QCOMPARE(designer.document().exports, remembered);
        QDesktopServices::setUrlHandler("file", this, "openUrl");
        designer.clickButton("Open the folder");
        QDesktopServices::unsetUrlHandler("file");
        QCOMPARE(m_opened.toLocalFile(), folder.path());

        renameMonster(designer, "Ogre");
        inExportDialog(designer, [&] {
            waitForText(designer, "Summary", "2 removed");
            const QStringList seen{textOf(designer, "Folder"), textOf(designer, "Namespace"),
                                   clickFile(designer, "monster.cpp"), clickFile(designer, "ogre.cpp")};
            designer.press(Qt::Key_Escape);
            QCOMPARE(seen, QStringList({QDir::toNativeSeparators(folder.path()), "Cave", "removed", "new"}));
        });
        QVERIFY(folder.exists("monster.cpp"));
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readFile(folder.filePath("ogre.cpp")).contains("namespace Cave"));
        QVERIFY(!folder.exists("monster.cpp"));
        QCOMPARE(readDocument(readFile(designer.window.files().path())).exports, remembered);
    }

    void everyFolderFormatIsOfferedWithTheEnginesFirst() {
        Designer designer("Monster");
        QStringList offered;
        inExportDialog(designer, [&] {
            designer.showPanel("Whole document");
            const auto& formats = designer.the<QComboBox>("Format");
            for (int row = 0; row < formats.count(); ++row)
                offered << formats.itemData(row).toString();
            designer.press(Qt::Key_Escape);
        });
        QVERIFY(std::ranges::is_permutation(offered, namesOf(codegen::folderTargets())));
        QVERIFY(std::ranges::is_partitioned(offered, isEngine));
    }

    void whatKeepsAWholeDocumentFromBeingExportedIsNamed() {
        Designer designer;
        openMonster(designer);
        const QString own = designer.folder.filePath("game/host.h");
        writeFile(own, "mine");
        inExportDialog(designer, [&] {
            chooseWhole(designer, "cpp");
            designer.fill("Namespace", "my game");
            waitForText(designer, "Notices", "The namespace “my game” must be");
            const bool couldExport = canExport(designer);
            designer.fill("Namespace", "");
            designer.fill("Folder", ".");
            waitForText(designer, "Notices", "host.h is in the way");
            const QString change = clickFile(designer, "host.h");
            const QString refusal = designer.answer([&] { designer.clickButton("Export"); }, "OK");
            designer.clickButton("Cancel");
            QVERIFY(!couldExport);
            QCOMPARE(change, "in the way");
            QVERIFY2(refusal.contains("host.h"), qPrintable(refusal));
        });
        QCOMPARE(readFile(own), "mine");
        QVERIFY(!QFile::exists(designer.folder.filePath("game/crew.lua")));
        QVERIFY(designer.document().exports.isEmpty());

        designer.select("Flee");
        designer.fill("Enter", "Nonsense(");
        inExportDialog(designer, [&] {
            designer.showPanel("Whole document");
            waitForText(designer, "Notices", "Monster, Flee: ");
            const bool couldExport = canExport(designer);
            designer.press(Qt::Key_Escape);
            QVERIFY(!couldExport);
        });
    }

    void rememberedExportsShareAFolderOrGiveWay() {
        Designer designer;
        const ExportTarget file{.format = "lua", .file = "ogre.lua", .machine = "Monster"};
        const ExportTarget lua{.format = "lua", .file = "ai", .all = true};
        ExportTarget cpp{.format = "cpp", .file = "ai", .all = true, .nameSpace = "Old"};
        openMonster(designer, {file, cpp, lua});
        for (const char* nameSpace : {"Old", "Fresh"}) {
            inExportDialog(designer, [&] {
                auto& table = designer.the<QTableView>("Remembered exports");
                designer.clickOn(*table.viewport(), table.visualRect(table.model()->index(1, 1)).center());
                designer.fill("Namespace", nameSpace);
                designer.clickButton("Export");
            });
        }
        cpp.nameSpace = "Fresh";
        QCOMPARE(designer.document().exports, (QList{file, cpp, lua}));
    }

    void aFolderElsewhereIsWrittenOnlyAfterAYes_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("written");
        QTest::newRow("above the document's") << "../ai" << "ai";
        QTest::newRow("through a link") << "link/ai" << "ai";
        QTest::newRow("through a missing folder and a link") << "missing/../link/ai" << "ai";
        QTest::newRow("the document's own") << "." << "game";
    }

    void aFolderElsewhereIsWrittenOnlyAfterAYes() {
        QFETCH(QString, folder);
        QFETCH(QString, written);
        Designer designer;
        for (const bool agrees : {false, true}) {
            openMonster(designer, {{.format = "lua", .file = folder, .onSave = true, .all = true}});
            test::makeLink(designer.folder.path(), designer.folder.filePath("game/link"));
            designer.answer([&] { designer.press(Qt::CTRL | Qt::Key_S); }, agrees ? "Write it" : "Don't write");
            designer.settle();
            QCOMPARE(QFile::exists(designer.folder.filePath(written + "/crew.lua")), agrees);
        }
    }

    void theLastSaveIsExportedThoughTheWindowCloses() {
        const QTemporaryDir kept;
        {
            Designer designer;
            Document document = test::example("monster");
            document.exports = {{.format = "lua", .file = "deep/ai", .onSave = true, .all = true}};
            writeFile(kept.filePath("monster.sandtable"), writeDocument(document));
            designer.open(kept.filePath("monster.sandtable"));
            for (const char* name : {"Ogre", "Troll"}) {
                designer.window.document().editMachine(
                    "Rename", [&, fleeing = findState(document.machines[0], "Flee")](Machine& machine) {
                        machine.states.edit(fleeing).name = name;
                    });
                QVERIFY(designer.window.files().save());
            }
            QVERIFY(designer.window.files().isExporting());
        }
        QVERIFY(readFile(kept.filePath("deep/ai/monster.lua")).contains("Troll"));
    }
};

SANDTABLE_TEST(ExportingTest)
#include "exporting_test.moc"
