#include "engine/model/map.h"

#include <assert.h>
#include <string.h>

static void grow(mx_map *map)
{
    mx_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = g_new0(mx_map_slot, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *mx_map_slot_of(map, old.slots[i].key) = old.slots[i];
    g_free(old.slots);
}

void mx_map_put(mx_map *map, uint32_t key, uint32_t value)
{
    assert(key != 0);
    if (map->count >= map->capacity / 2)
        grow(map);
    mx_map_slot *slot = mx_map_slot_of(map, key);
    map->count += slot->key == 0;
    *slot = (mx_map_slot){key, value};
}

void mx_map_merge(mx_map *map, const mx_map *from)
{
    /* Copying in slot order into a smaller table would pile the keys up in one run. */
    while (map->capacity < from->capacity)
        grow(map);
    for (uint32_t i = 0; i < from->capacity; i++)
        if (from->slots[i].value)
            mx_map_put(map, from->slots[i].key, from->slots[i].value);
}

void mx_map_keys(const mx_map *map, mx_list *keys)
{
    keys->count = 0;
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            mx_list_push(keys, map->slots[i].key);
    mx_list_sort_unique(keys);
}

void mx_map_reset(mx_map *map)
{
    if (map->count)
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void mx_map_clear(mx_map *map)
{
    g_free(map->slots);
    *map = (mx_map){0};
}
