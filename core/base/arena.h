#pragma once

#include <array>
#include <cstddef>

namespace sandtable {

/// While one exists, the small blocks that its thread allocates here lie side by side in pages, in the order in which
/// they were asked for. So a tree that is built and rebuilt in it is walked from one end of memory to the other, and
/// leaves no holes in the heap. Blocks may outlast the arena, and any thread may release them. A page is given back
/// with its last block.
class Arena {
public:
    Arena();
    Arena(const Arena&) = delete;
    ~Arena();

    /// What a block takes besides its own bytes.
    static constexpr std::size_t overhead = sizeof(void*);

    /// Aligned as a pointer is. Without an arena, it is from the heap.
    static void* allocate(std::size_t bytes);
    static void release(void* block, std::size_t bytes) noexcept;

private:
    struct Page;
    union Word;

    static constexpr std::size_t mostWords = 128;

    static std::size_t wordsFor(std::size_t bytes);
    Word* take(std::size_t words);
    void leavePage() noexcept;

    Arena* m_outer;
    Page* m_page = nullptr;
    std::size_t m_used = 0;    ///< Words of the page.
    std::ptrdiff_t m_live = 0; ///< Its blocks, leaving out what others have released.
    /// By size, the blocks of this page that were released. Those of earlier pages are not used again.
    std::array<Word*, mostWords + 1> m_spare{};
};

} // namespace sandtable
