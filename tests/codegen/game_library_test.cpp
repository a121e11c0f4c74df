#include "base/lists.h"
#include "codegen/games/game_library.h"
#include "codegen/runtime_file.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;

class GameLibraryTest : public QObject {
    Q_OBJECT

    using Kind = codegen::GameLibrary::Part::Kind;

    static QStringList sortedSet(QStringList names) {
        names.removeDuplicates();
        names.sort();
        return names;
    }

    static QStringList namesMatching(const QString& pattern, const QString& code) {
        QStringList names;
        for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(code))
            names << match.captured(1);
        return sortedSet(names);
    }

private slots:
    void headersAgreeWithTheCode_data() {
        QTest::addColumn<QString>("path");
        for (const char* path : {"settlers5/%1.lua", "warcraft3/%1.lua", "rpgmaker/%1.js"})
            QTest::newRow(path) << path;
    }

    void headersAgreeWithTheCode() {
        QFETCH(QString, path);
        const codegen::GameLibrary library(path.arg("library"));
        const QString definition = R"(^(?:function (?:\w+\.)?)?game\.(\w+))";
        const QString mention = R"(\bgame\.(\w+))";
        QStringList declared;
        for (const auto& part : library.parts()) {
            for (const QString& need : part.needs)
                QVERIFY2(findNamed(library.parts(), need), qPrintable(need + " is needed, but has no part."));
            if (part.kind == Kind::Frame) {
                QCOMPARE(namesMatching(mention, codegen::runtimeFile(path.arg("frame"))), sortedSet(part.needs));
                continue;
            }
            declared << part.name;
            QCOMPARE(namesMatching(definition, part.code).join(", "), part.name);
            QCOMPARE(namesMatching(mention, part.code), sortedSet(part.needs + QStringList{part.name}));
            const bool isWord = findWord(part.name) || part.name == "getShared" || part.name == "setShared";
            QVERIFY2(isWord == library.hasWord(part.name), qPrintable(part.name + " has the wrong kind of header."));
        }
        declared.sort();
        QCOMPARE(namesMatching(definition, codegen::runtimeFile(path.arg("library"))), declared);
        QCOMPARE(countOf(library.parts()), countOf(declared) + 1); // The frame has one header.
    }

    void onlyWhatIsNeededIsIncluded() {
        const codegen::GameLibrary library("warcraft3/library.lua");
        QCOMPARE(library.neededBy({"distanceTo"}) - library.neededBy({}),
                 QSet<QString>({"distanceTo", "distanceBetween"}));
        const QString code = library.codeFor({"distanceTo"});
        QVERIFY(code.contains("function game.distanceBetween") && !code.contains("game.health") &&
                !code.contains("{{"));
    }
};

SANDTABLE_TEST(GameLibraryTest)
#include "game_library_test.moc"
