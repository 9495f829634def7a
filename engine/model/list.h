/* A growing array of 32-bit handles: terms, literals or indices. All zeros is the empty list. */
#ifndef MX_MODEL_LIST_H
#define MX_MODEL_LIST_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t *items;
    uint32_t count;
    uint32_t capacity;
} mx_list;

void mx_list_reserve(mx_list *list, uint32_t capacity);
void mx_list_append(mx_list *list, const uint32_t *items, uint32_t count);
void mx_list_assign(mx_list *list, const mx_list *from);
/* Grows with zeros, or shrinks. */
void mx_list_resize(mx_list *list, uint32_t count);
/* Sorts upwards and drops repeats. */
void mx_list_sort_unique(mx_list *list);
bool mx_list_has(const mx_list *list, uint32_t item);
/* For two sorted lists. */
bool mx_list_is_subset(const mx_list *part, const mx_list *whole);
/* Keeps the order of the rest. */
void mx_list_remove(mx_list *list, uint32_t position);
/* Releases the memory and leaves the list empty. */
void mx_list_clear(mx_list *list);

static inline void mx_list_push(mx_list *list, uint32_t item)
{
    if (list->count == list->capacity)
        mx_list_reserve(list, list->count + 1);
    list->items[list->count++] = item;
}

static inline uint32_t mx_list_pop(mx_list *list)
{
    return list->items[--list->count];
}

static inline uint32_t mx_list_last(const mx_list *list)
{
    return list->items[list->count - 1];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_list, mx_list_clear)

#endif
