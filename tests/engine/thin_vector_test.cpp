#include "base/lists.h"
#include "base/random.h"
#include "base/thin_vector.h"
#include "support/test.h"

#include <thread>

using namespace sandtable;

namespace {

/// How many share the number tells whether an item was lost, or destroyed twice.
using Counted = std::shared_ptr<int>;

struct Twins {
    ThinVector<Counted> thin;
    std::vector<Counted> plain;

    bool agree() const { return std::ranges::equal(thin, plain); }
};

void changeAtRandom(Twins& twins, const Twins& other, const Counted& item, Random& random) {
    const auto below = [&](std::size_t end) { return static_cast<int>(random.next() * static_cast<double>(end)); };
    auto& [thin, plain] = twins;
    const int at = below(plain.size() + 1);
    const int end = at + below(plain.size() - at + 1);
    switch (below(8)) {
    case 0: thin.push_back(item), plain.push_back(item); break;
    case 1: thin.insert(thin.begin() + at, item), plain.insert(plain.begin() + at, item); break;
    case 2:
        thin.insert(thin.begin() + at, other.thin.begin(), other.thin.end());
        plain.insert(plain.begin() + at, other.plain.begin(), other.plain.end());
        break;
    case 3:
        thin.erase(thin.begin() + at, thin.begin() + end);
        plain.erase(plain.begin() + at, plain.begin() + end);
        break;
    case 4: thin.removeIf([&](const Counted& one) { return one == item; }), std::erase(plain, item); break;
    case 5: thin.resize(end + 2), plain.resize(end + 2); break;
    case 6: twins = other; break;
    default: twins = {};
    }
}

} // namespace

class ThinVectorTest : public QObject {
    Q_OBJECT

private slots:
    /// Arenas come and go meanwhile, so that the lists are in the heap, in the latest page and in those that are left.
    void itBehavesAsAVector() {
        Random random = Random::stream(1, 0);
        const std::array items{std::make_shared<int>(), std::make_shared<int>(), std::make_shared<int>()};
        std::vector<Twins> all(300);
        for (int round = 0; round < 30; ++round) {
            const auto arena = round % 3 == 0 ? nullptr : std::make_unique<Arena>();
            for (int step = 0; step < 3000; ++step) {
                const int at = static_cast<int>(random.next() * (countOf(all) - 1));
                changeAtRandom(all[at], all[at + 1], items[step % items.size()], random);
            }
            QVERIFY(std::ranges::all_of(all, &Twins::agree));
        }
        QVERIFY(items[0].use_count() > 100);
        all.clear();
        for (const Counted& item : items)
            QCOMPARE(item.use_count(), 1);
    }

    void itTakesOverAListThatIsInsideIt() {
        struct Node {
            int value = 0;
            ThinVector<Node> inner;
        };
        const Arena arena;
        Node node{1, {{2, {{3, {{4}}}}}}};
        node = node.inner[0];
        node = std::move(node.inner[0]);
        QCOMPARE(node.value, 3);
        QCOMPARE(node.inner[0].value, 4);
    }

    void anotherThreadMayReleaseWhatAnArenaStillFills() {
        const Arena arena;
        std::vector<ThinVector<int>> kept;
        for (int round = 0; round < 20; ++round) {
            std::thread other([given = std::vector<ThinVector<int>>(700, {round})]() mutable { given.clear(); });
            for (int step = 0; step < 700; ++step)
                kept.push_back({countOf(kept), round});
            other.join();
        }
        for (int index = 0; index < countOf(kept); ++index)
            QCOMPARE(kept[index][0], index);
    }
};

SANDTABLE_TEST(ThinVectorTest)
#include "thin_vector_test.moc"
