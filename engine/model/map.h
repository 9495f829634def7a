/* A hash table between 32-bit handles, for the memo of every walk over terms.
 * Zero is never a key, and as a value it means "absent". All zeros is the empty map. */
#ifndef MX_MODEL_MAP_H
#define MX_MODEL_MAP_H

#include "engine/model/list.h"

typedef struct {
    uint32_t key;
    uint32_t value;
} mx_map_slot;

typedef struct {
    mx_map_slot *slots;
    uint32_t capacity; /* a power of two */
    uint32_t count;
} mx_map;

static inline mx_map_slot *mx_map_slot_of(const mx_map *map, uint32_t key)
{
    uint32_t at = (uint32_t)((key * UINT64_C(0x9E3779B97F4A7C15)) >> 32) & (map->capacity - 1);
    while (map->slots[at].key != 0 && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static inline uint32_t mx_map_get(const mx_map *map, uint32_t key)
{
    return map->capacity ? mx_map_slot_of(map, key)->value : 0;
}

void mx_map_put(mx_map *map, uint32_t key, uint32_t value);
/* Puts every entry of `from` into `map`. */
void mx_map_merge(mx_map *map, const mx_map *from);
/* Replaces the content of `keys` with the keys present, in increasing order. */
void mx_map_keys(const mx_map *map, mx_list *keys);
/* Forgets the entries and keeps the memory. */
void mx_map_reset(mx_map *map);
/* Releases the memory and leaves the map empty. */
void mx_map_clear(mx_map *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_map, mx_map_clear)

#endif
