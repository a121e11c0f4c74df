#include "base/random.h"
#include "formats/sandtable/json_scan.h"
#include "support/test.h"

#include <nlohmann/json.hpp>

using namespace sandtable;

class FlatJsonTest : public QObject {
    Q_OBJECT

    using Tree = nlohmann::ordered_json;
    using Kind = JsonValue::Kind;

    static Tree randomTree(Random& random, int levels) {
        static const Tree primitives{nullptr,          true, false, 0, -3, 2.5, 1e300, "", "a,b:[{", "Nähe \"\n😀",
                                     std::string(1, 0)};
        const auto form = levels == 0 ? 0 : random.bits() % 3;
        if (form == 0)
            return primitives[random.bits() % primitives.size()];
        Tree tree = form == 1 ? Tree::array() : Tree::object();
        for (auto left = random.bits() % 5; left > 0; --left)
            (form == 1 ? tree.emplace_back() : tree[std::string(left - 1, '"')]) = randomTree(random, levels - 1);
        return tree;
    }

    static Tree treeOf(const JsonValue& value) {
        if (value.isPrimitive())
            return value.is(Kind::Null)     ? Tree()
                   : value.is(Kind::Truth)  ? Tree(value.truth())
                   : value.is(Kind::Number) ? Tree(value.number())
                                            : Tree(value.text());
        Tree tree = value.is(Kind::List) ? Tree::array() : Tree::object();
        for (const JsonValue& entry : value)
            if (value.is(Kind::List))
                tree.push_back(treeOf(entry));
            else
                tree[entry.key()] = treeOf(*value.find(entry.key()));
        return tree;
    }

private slots:
    void itHoldsWhatTheLibrarysTreeDoes() {
        Random random{20};
        for (int round = 0; round < 500; ++round) {
            const Tree tree = randomTree(random, round % 6);
            const QByteArray text = QByteArray::fromStdString(tree.dump(round % 3 - 1, ' ', round % 2 == 0));
            QVERIFY2(treeOf(parseJson(text).root()) == tree, text);
        }
    }

    void aWholeNumberMayHaveAnyLength() { QCOMPARE(parseJson("100000000000000000000").root().number(), 1e20); }

    void onlyAnObjectsOwnKeysAreFound() {
        const FlatJson json = parseJson(R"({"a": {"b": 1}, "c": ["b", 2], "d": "b"})");
        QCOMPARE(json.root().count(), 3);
        QVERIFY(!json.root().find("b"));
        QVERIFY(!json.root().find("c")->find("b"));
        QVERIFY(!json.root().find("d")->find("b"));
    }
};

SANDTABLE_TEST(FlatJsonTest)
#include "flat_json_test.moc"
