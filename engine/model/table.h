/* A set of packed states that threads can fill together, after Laarman, van de Pol and Weber,
 * "Boosting Multi-Core Reachability Performance with Shared Hash Tables". States are stored whole,
 * in the order of their arrival, so the set is also the queue of a breadth-first search. */
#ifndef MX_MODEL_TABLE_H
#define MX_MODEL_TABLE_H

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define MX_NO_PARENT UINT32_MAX

typedef struct {
    uint32_t words; /* in a state */
    uint32_t capacity;
    uint64_t *states;
    uint32_t *parents;
    _Atomic uint64_t *slots; /* the high half of a hash, over a state's index plus one */
    unsigned slot_bits;
    char apart[64]; /* keeps the writes to `count` off the cache line of the rest */
    _Atomic uint32_t count;
} mx_table;

/* A table that grows to at most `bytes`. */
mx_table *mx_table_new(uint32_t words, size_t bytes);
void mx_table_free(mx_table *table);

/* Whether `more` states can be added as it is. */
bool mx_table_has_room(const mx_table *table, size_t more);
/* Grows it until they can, while no other thread uses it. False if that is past its limit. */
bool mx_table_make_room(mx_table *table, size_t more);

/* Adds those of `count` states that are new. There must be room for all. */
void mx_table_add(mx_table *table, const uint64_t *states, const uint32_t *parents, uint32_t count);
bool mx_table_has_all(const mx_table *table, const uint64_t *states, uint32_t count);

static inline const uint64_t *mx_table_at(const mx_table *table, uint32_t index)
{
    return table->states + (size_t)index * table->words;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_table, mx_table_free)

#endif
