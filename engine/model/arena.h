/* Many small blocks that never move and are released together. All zeros is an empty arena. */
#ifndef MX_MODEL_ARENA_H
#define MX_MODEL_ARENA_H

#include <glib.h>

typedef struct {
    GSList *chunks;
    char *next;
    size_t left;
} mx_arena;

/* Zeroed memory, aligned for pointers and never NULL. The arena owns it. */
void *mx_arena_take(mx_arena *arena, size_t size) __attribute__((returns_nonnull));
void *mx_arena_copy(mx_arena *arena, const void *data, size_t size)
    __attribute__((returns_nonnull));
const char *mx_arena_text(mx_arena *arena, const char *text, size_t length)
    __attribute__((returns_nonnull));
void mx_arena_clear(mx_arena *arena);

#endif
