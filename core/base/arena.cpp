#include "base/arena.h"

#include <QtGlobal>

#include <atomic>
#include <utility>

namespace sandtable {
namespace {

thread_local Arena* innermostArena = nullptr;

// AddressSanitizer can watch only blocks of the heap.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
constexpr bool usesPages = false;
#else
constexpr bool usesPages = true;
#endif

} // namespace

/// The first word of a block names its page, or is null on the heap. In a spare block it leads to the next.
union Arena::Word {
    Page* page;
    Word* next;
};

struct Arena::Page {
    /// It lasts until this is 0. Its arena adds the blocks only when it leaves it, so until then this is not above 0.
    std::atomic<std::ptrdiff_t> live = 0;
    std::array<Word, 4096> words;

    void count(std::ptrdiff_t blocks) {
        if (live.fetch_add(blocks, std::memory_order_acq_rel) + blocks == 0)
            delete this;
    }
};

Arena::Arena() : m_outer(std::exchange(innermostArena, this)) {}

Arena::~Arena() {
    leavePage();
    innermostArena = m_outer;
}

void Arena::leavePage() noexcept {
    if (Page* page = std::exchange(m_page, nullptr))
        page->count(m_live);
    m_used = 0;
    m_live = 0;
    m_spare = {};
}

Arena::Word* Arena::take(std::size_t words) {
    Word* block = m_spare[words];
    if (block) {
        m_spare[words] = block->next;
    } else {
        if (!m_page || m_used + words > m_page->words.size()) {
            leavePage();
            m_page = new Page;
        }
        block = &m_page->words[std::exchange(m_used, m_used + words)];
    }
    ++m_live;
    block->page = m_page;
    return block;
}

std::size_t Arena::wordsFor(std::size_t bytes) {
    return (overhead + bytes + sizeof(Word) - 1) / sizeof(Word);
}

void* Arena::allocate(std::size_t bytes) {
    if (const std::size_t words = wordsFor(bytes); usesPages && innermostArena && words <= mostWords)
        return innermostArena->take(words) + 1;
    return new (::operator new(overhead + bytes)) Word{nullptr} + 1;
}

void Arena::release(void* block, std::size_t bytes) noexcept {
    Word* first = static_cast<Word*>(block) - 1;
    if (Arena* arena = innermostArena; !first->page) {
        ::operator delete(first);
    } else if (arena && first->page == arena->m_page) {
        first->next = std::exchange(arena->m_spare[wordsFor(bytes)], first);
        --arena->m_live;
    } else {
        first->page->count(-1);
    }
}

} // namespace sandtable
