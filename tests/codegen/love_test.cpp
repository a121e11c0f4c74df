#include "codegen/generate.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;

class LoveTest : public QObject {
    Q_OBJECT

    /// The game loads what an earlier run has saved in `saves`, and saves there when it ends.
    static QStringList play(const test::Workshop& game, const QTemporaryDir& saves, int seconds) {
        return game
            .run("env", {"XDG_DATA_HOME=" + saves.path(), "FRAMES=" + QString::number(64 * seconds), "love", "."})
            .split('\n');
    }

    /// A run that is saved during the fight, and goes on in a new process, has to print the same as an unbroken one.
    static void checkStory(const test::Workshop& game, int inTheFight, int end, const QStringList& story) {
        game.copy("tests/data/love/conf.lua");
        const QStringList whole = play(game, QTemporaryDir(), end);
        QCOMPARE(whole.filter(QRegularExpression("^(?!Player)")), story);
        const QTemporaryDir saves;
        const QStringList first = play(game, saves, inTheFight);
        QVERIFY(first.contains("Monster: Patrol > Attack") && !first.contains("Monster: Attack > Flee"));
        QVERIFY(QFile::exists(saves.filePath("love/sandtable-test/save.lua")));
        QCOMPARE(first + play(game, saves, end - inTheFight), whole);
    }

private slots:
    void theWholeDocument() {
        const test::Workshop game;
        game.exportInto("behaviour", "lua", test::example("monster"));
        game.copy("tests/data/love/whole/main.lua");
        checkStory(game, 7, 12,
                   {"Monster:  > Patrol", "Monster growls", "Monster: Patrol > Attack", "Monster: Attack > Flee",
                    "Monster: Flee > Patrol"});
    }

    void theSingleFile() {
        const test::Workshop game;
        game.write("monster.lua", codegen::generate("lua", test::example("monster"), 0).code);
        game.copy("tests/data/love/single/main.lua");
        checkStory(game, 3, 8, {"Monster growls", "Monster: Patrol > Attack", "Monster: Attack > Flee"});
    }
};

SANDTABLE_TEST(LoveTest)
#include "love_test.moc"
