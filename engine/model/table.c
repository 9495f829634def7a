#include "engine/model/table.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_SLOT_BITS = 10, MOST_SLOT_BITS = 31, CHUNK = 64, HUGE_PAGE = 2 << 20 };

/* In place of an index, while another thread writes the state. */
#define BEING_WRITTEN UINT32_MAX

/* Pages cost nothing until they are used. Large ones spare most misses of the TLB. */
static void *map_zeros(size_t bytes)
{
    char *memory = mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        g_error("cannot map memory: %s", g_strerror(errno));
    if (bytes > HUGE_PAGE)
        madvise(memory + HUGE_PAGE, bytes - HUGE_PAGE, MADV_HUGEPAGE);
    return memory;
}

static void unmap(void *memory, size_t bytes)
{
    munmap(memory, bytes + 1);
}

static size_t slot_bytes(unsigned slot_bits)
{
    return sizeof(uint64_t) << slot_bits;
}

static size_t most_for(unsigned slot_bits)
{
    return (size_t)3 << (slot_bits - 2);
}

mx_table *mx_table_new(uint32_t words, size_t bytes)
{
    size_t each = words * sizeof(uint64_t) + sizeof(uint32_t), capacity = 0;
    for (unsigned bits = FIRST_SLOT_BITS; bits <= MOST_SLOT_BITS; bits++) {
        /* While the slots double, the old ones are there too. */
        size_t slots = slot_bytes(bits);
        if (slots + slots / 2 + most_for(bits - 1) * each <= bytes)
            capacity = MIN(most_for(bits), (bytes - slots) / each);
    }
    mx_table *table = g_new(mx_table, 1);
    *table = (mx_table){.words = words,
                        .capacity = (uint32_t)capacity,
                        .states = map_zeros(capacity * words * sizeof(uint64_t)),
                        .parents = map_zeros(capacity * sizeof(uint32_t)),
                        .slots = map_zeros(slot_bytes(FIRST_SLOT_BITS)),
                        .slot_bits = FIRST_SLOT_BITS};
    return table;
}

void mx_table_free(mx_table *table)
{
    if (!table)
        return;
    unmap(table->states, (size_t)table->capacity * table->words * sizeof(uint64_t));
    unmap(table->parents, table->capacity * sizeof(uint32_t));
    unmap((void *)table->slots, slot_bytes(table->slot_bits));
    g_free(table);
}

bool mx_table_has_room(const mx_table *table, size_t more)
{
    return table->count + more <= MIN(table->capacity, most_for(table->slot_bits));
}

/* A slot's place is the top of the hash that it holds, so growing reads no state. */
static size_t home_of(uint64_t slot, unsigned slot_bits)
{
    return slot >> (64 - slot_bits);
}

bool mx_table_make_room(mx_table *table, size_t more)
{
    if (table->count + more > table->capacity)
        return false;
    unsigned bits = table->slot_bits;
    while (table->count + more > most_for(bits))
        bits++;
    if (bits == table->slot_bits)
        return true;
    uint64_t *grown = map_zeros(slot_bytes(bits));
    for (size_t old = 0; old >> table->slot_bits == 0; old++) {
        uint64_t slot = atomic_load_explicit(&table->slots[old], memory_order_relaxed);
        if (!slot)
            continue;
        size_t at = home_of(slot, bits);
        while (grown[at])
            at = (at + 1) & (((size_t)1 << bits) - 1);
        grown[at] = slot;
    }
    unmap((void *)table->slots, slot_bytes(table->slot_bits));
    table->slots = (_Atomic uint64_t *)grown;
    table->slot_bits = bits;
    return true;
}

static uint64_t tag_of(const uint64_t *state, uint32_t words)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++) {
        hash = (hash ^ state[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (hash * UINT64_C(0xD6E8FEB86659FD93)) >> 32 << 32;
}

/* Waiting for memory is most of a lookup, so a chunk of them wait together. */
static void look_ahead(const mx_table *table, const uint64_t *states, uint32_t count,
                       uint64_t *tags)
{
    for (uint32_t i = 0; i < count; i++) {
        tags[i] = tag_of(states + (size_t)i * table->words, table->words);
        __builtin_prefetch((const void *)&table->slots[home_of(tags[i], table->slot_bits)]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t slot = atomic_load_explicit(&table->slots[home_of(tags[i], table->slot_bits)],
                                             memory_order_relaxed);
        if ((uint32_t)((slot ^ tags[i]) >> 32) == 0 && (uint32_t)slot - 1 < table->capacity)
            __builtin_prefetch(mx_table_at(table, (uint32_t)slot - 1));
    }
}

static bool is_at(const mx_table *table, uint32_t index, const uint64_t *state)
{
    const uint64_t *stored = mx_table_at(table, index);
    uint64_t difference = 0;
    for (uint32_t i = 0; i < table->words; i++)
        difference |= stored[i] ^ state[i];
    return !difference;
}

static void add_one(mx_table *table, const uint64_t *state, uint64_t tag, uint32_t parent)
{
    size_t mask = ((size_t)1 << table->slot_bits) - 1;
    for (size_t at = home_of(tag, table->slot_bits);; at = (at + 1) & mask) {
        uint64_t slot = atomic_load_explicit(&table->slots[at], memory_order_acquire);
        if (!slot &&
            atomic_compare_exchange_strong(&table->slots[at], &slot, tag | BEING_WRITTEN)) {
            uint32_t index = atomic_fetch_add_explicit(&table->count, 1, memory_order_relaxed);
            memcpy(table->states + (size_t)index * table->words, state,
                   table->words * sizeof *state);
            table->parents[index] = parent;
            atomic_store_explicit(&table->slots[at], tag | (index + 1), memory_order_release);
            return;
        }
        if ((slot ^ tag) >> 32)
            continue;
        while ((uint32_t)slot == BEING_WRITTEN)
            slot = atomic_load_explicit(&table->slots[at], memory_order_acquire);
        if (is_at(table, (uint32_t)slot - 1, state))
            return;
    }
}

void mx_table_add(mx_table *table, const uint64_t *states, const uint32_t *parents, uint32_t count)
{
    uint64_t tags[CHUNK];
    for (uint32_t i = 0; i < count; i++, states += table->words) {
        if (i % CHUNK == 0)
            look_ahead(table, states, MIN(count - i, CHUNK), tags);
        add_one(table, states, tags[i % CHUNK], parents[i]);
    }
}

/* The slots only say where to look: a yes rests on the stored state itself. */
static bool has_one(const mx_table *table, const uint64_t *state, uint64_t tag)
{
    size_t mask = ((size_t)1 << table->slot_bits) - 1;
    for (size_t at = home_of(tag, table->slot_bits);; at = (at + 1) & mask) {
        uint64_t slot = atomic_load_explicit(&table->slots[at], memory_order_relaxed);
        uint32_t index = (uint32_t)slot - 1;
        if (!slot || (!((slot ^ tag) >> 32) && index < table->count && is_at(table, index, state)))
            return slot != 0;
    }
}

bool mx_table_has_all(const mx_table *table, const uint64_t *states, uint32_t count)
{
    uint64_t tags[CHUNK];
    for (uint32_t i = 0; i < count; i++, states += table->words) {
        if (i % CHUNK == 0)
            look_ahead(table, states, MIN(count - i, CHUNK), tags);
        if (!has_one(table, states, tags[i % CHUNK]))
            return false;
    }
    return true;
}
