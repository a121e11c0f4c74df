#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace sandtable {

/// While it lives, work that this thread shares out runs on so many threads, with this one. 0 is one for each core.
class ThreadCount {
public:
    explicit ThreadCount(int threads);
    ThreadCount(const ThreadCount&) = delete;
    ThreadCount& operator=(const ThreadCount&) = delete;
    ~ThreadCount();

    static int current();

private:
    int m_outer;
};

/// Calls `work` once for each number below `count`, on this thread and on others. What those calls share out in turn
/// stays on their own threads. Cancelling this thread cancels them all. The first exception, also from starting a
/// thread, stops the rest and is passed on once all have ended.
void inParallel(int count, const std::function<void(int)>& work);

/// The same for work that takes only nanoseconds for each number, so that waking a thread pays only for thousands.
template <class Work>
void inParallelBatches(int count, const Work& work) {
    constexpr int batch = 1024;
    inParallel((count + batch - 1) / batch, [&](int part) {
        for (int index = part * batch, end = std::min(count, index + batch); index < end; ++index)
            work(index);
    });
}

/// The positions of the items that pass a quick test, in order. The tests run in parallel.
template <class List, class Test>
std::vector<int> positionsWhere(const List& list, const Test& test) {
    std::vector<int> positions(list.size());
    inParallelBatches(static_cast<int>(list.size()),
                      [&](int index) { positions[index] = test(list[index]) ? index : -1; });
    std::erase(positions, -1);
    return positions;
}

} // namespace sandtable
