#include "engine/model/list.h"

#include <stdlib.h>
#include <string.h>

void mx_list_reserve(mx_list *list, uint32_t capacity)
{
    if (capacity <= list->capacity)
        return;
    list->capacity = MAX(MAX(capacity, 4), list->capacity * 2);
    list->items = g_renew(uint32_t, list->items, list->capacity);
}

void mx_list_append(mx_list *list, const uint32_t *items, uint32_t count)
{
    if (count == 0)
        return;
    mx_list_reserve(list, list->count + count);
    memcpy(list->items + list->count, items, count * sizeof *items);
    list->count += count;
}

void mx_list_assign(mx_list *list, const mx_list *from)
{
    list->count = 0;
    mx_list_append(list, from->items, from->count);
}

void mx_list_resize(mx_list *list, uint32_t count)
{
    mx_list_reserve(list, count);
    if (count > list->count)
        memset(list->items + list->count, 0, (count - list->count) * sizeof *list->items);
    list->count = count;
}

static int compare_items(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void mx_list_sort_unique(mx_list *list)
{
    if (list->count < 2)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare_items);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++)
        if (list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool mx_list_has(const mx_list *list, uint32_t item)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

bool mx_list_is_subset(const mx_list *part, const mx_list *whole)
{
    uint32_t matched = 0;
    for (uint32_t i = 0; matched < part->count && part->count - matched <= whole->count - i; i++) {
        if (whole->items[i] > part->items[matched])
            return false;
        matched += whole->items[i] == part->items[matched];
    }
    return matched == part->count;
}

void mx_list_remove(mx_list *list, uint32_t position)
{
    list->count--;
    memmove(list->items + position, list->items + position + 1,
            (list->count - position) * sizeof *list->items);
}

void mx_list_clear(mx_list *list)
{
    g_free(list->items);
    *list = (mx_list){0};
}
