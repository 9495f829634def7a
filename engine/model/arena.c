#include "engine/model/arena.h"

#include <string.h>

enum { CHUNK_BYTES = 1 << 16 };

void *mx_arena_take(mx_arena *arena, size_t size)
{
    size = (size + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
    if (!arena->next || size > arena->left) {
        arena->left = MAX(size, CHUNK_BYTES);
        arena->next = g_malloc0(arena->left);
        arena->chunks = g_slist_prepend(arena->chunks, arena->next);
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

void *mx_arena_copy(mx_arena *arena, const void *data, size_t size)
{
    void *block = mx_arena_take(arena, size);
    return size ? memcpy(block, data, size) : block;
}

const char *mx_arena_text(mx_arena *arena, const char *text, size_t length)
{
    return memcpy(mx_arena_take(arena, length + 1), text, length);
}

void mx_arena_clear(mx_arena *arena)
{
    g_slist_free_full(arena->chunks, g_free);
    *arena = (mx_arena){0};
}
