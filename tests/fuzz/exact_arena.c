/* Takes the place of engine/model/arena.c. There, blocks share a chunk, and ASan cannot see a read
 * that runs from one into the next; here each is an allocation of its own. */
#include "engine/model/arena.h"

#include <string.h>

void *mx_arena_take(mx_arena *arena, size_t size)
{
    arena->chunks = g_slist_prepend(arena->chunks, g_malloc0(MAX(size, 1)));
    return arena->chunks->data;
}

void *mx_arena_copy(mx_arena *arena, const void *data, size_t size)
{
    return memcpy(mx_arena_take(arena, size), size ? data : "", size);
}

const char *mx_arena_text(mx_arena *arena, const char *text, size_t length)
{
    return memcpy(mx_arena_take(arena, length + 1), text, length);
}

void mx_arena_clear(mx_arena *arena)
{
    g_slist_free_full(g_steal_pointer(&arena->chunks), g_free);
}
