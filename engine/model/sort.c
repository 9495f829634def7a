#include "engine/model/sort.h"

#include "engine/model/name.h"

#include <string.h>

static mx_sort *intern(mx_sorts *sorts, mx_sort_kind kind, const char *text)
{
    mx_sort *sort = g_hash_table_lookup(sorts->by_text, text);
    if (sort)
        return sort;
    sort = mx_arena_take(&sorts->arena, sizeof *sort);
    sort->kind = kind;
    sort->text = mx_arena_text(&sorts->arena, text, strlen(text));
    g_ptr_array_add(sorts->all, sort);
    sort->id = sorts->all->len;
    g_hash_table_insert(sorts->by_text, (char *)sort->text, sort);
    return sort;
}

void mx_sorts_init(mx_sorts *sorts)
{
    *sorts =
        (mx_sorts){.by_text = g_hash_table_new(g_str_hash, g_str_equal), .all = g_ptr_array_new()};
    sorts->boolean = intern(sorts, MX_SORT_BOOL, "Bool");
    sorts->integer = intern(sorts, MX_SORT_INT, "Int");
    sorts->real = intern(sorts, MX_SORT_REAL, "Real");
}

void mx_sorts_clear(mx_sorts *sorts)
{
    g_hash_table_unref(sorts->by_text);
    g_ptr_array_unref(sorts->all);
    mx_arena_clear(&sorts->arena);
}

const mx_sort *mx_sort_bits(mx_sorts *sorts, uint32_t width)
{
    char text[32];
    g_snprintf(text, sizeof text, "(_ BitVec %u)", width);
    mx_sort *sort = intern(sorts, MX_SORT_BITS, text);
    sort->width = width;
    return sort;
}

const mx_sort *mx_sort_array(mx_sorts *sorts, const mx_sort *index, const mx_sort *element)
{
    g_autofree char *text = g_strdup_printf("(Array %s %s)", index->text, element->text);
    mx_sort *sort = intern(sorts, MX_SORT_ARRAY, text);
    sort->index = index;
    sort->element = element;
    return sort;
}

mx_sort *mx_sort_named(mx_sorts *sorts, mx_sort_kind kind, const char *name,
                       const mx_sort *const *parameters, uint32_t parameter_count)
{
    g_autoptr(GString) text = g_string_new(parameter_count ? "(" : "");
    mx_name_write(text, name);
    for (uint32_t i = 0; i < parameter_count; i++)
        g_string_append_printf(text, " %s", parameters[i]->text);
    g_string_append(text, parameter_count ? ")" : "");
    mx_sort *sort = intern(sorts, kind, text->str);
    if (!sort->name) {
        sort->name = mx_arena_text(&sorts->arena, name, strlen(name));
        sort->parameter_count = parameter_count;
        sort->parameters =
            mx_arena_copy(&sorts->arena, parameters, parameter_count * sizeof *parameters);
    }
    return sort;
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of sorts is limited */
bool mx_sort_is_finite(const mx_sort *sort)
{
    if (sort->kind == MX_SORT_ARRAY)
        return mx_sort_is_finite(sort->index) && mx_sort_is_finite(sort->element);
    return sort->kind == MX_SORT_BOOL || sort->kind == MX_SORT_BITS || sort->is_finite;
}

static bool is_inhabited(const mx_sort *sort)
{
    while (sort->kind == MX_SORT_ARRAY)
        sort = sort->element;
    return sort->kind != MX_SORT_DATATYPE || sort->is_inhabited;
}

/* One round of a least fixed point; true if it learnt something. */
static bool settle(mx_sort *sort)
{
    bool was_inhabited = sort->is_inhabited, was_finite = sort->is_finite, finite = true;
    sort->is_enumeration = true;
    for (uint32_t i = 0; i < sort->constructor_count; i++) {
        const mx_constructor *constructor = &sort->constructors[i];
        bool buildable = true;
        for (uint32_t j = 0; j < constructor->field_count; j++) {
            buildable = buildable && is_inhabited(constructor->fields[j].sort);
            finite = finite && mx_sort_is_finite(constructor->fields[j].sort);
            sort->is_enumeration = false;
        }
        if (buildable && !sort->is_inhabited) {
            sort->is_inhabited = true;
            sort->simplest = i;
        }
    }
    sort->is_finite = finite;
    return sort->is_inhabited != was_inhabited || finite != was_finite;
}

const mx_sort *mx_sorts_settle(mx_sorts *sorts, uint32_t first)
{
    const mx_sort *empty = NULL;
    for (bool changed = true; changed;) {
        changed = false;
        empty = NULL;
        for (uint32_t id = first; id <= sorts->all->len; id++) {
            mx_sort *sort = sorts->all->pdata[id - 1];
            if (sort->kind != MX_SORT_DATATYPE)
                continue;
            changed |= settle(sort);
            if (!sort->is_inhabited)
                empty = sort;
        }
    }
    return empty;
}

uint32_t mx_sort_count(const mx_sort *sort)
{
    if (sort->kind == MX_SORT_BOOL)
        return 2;
    if (sort->kind == MX_SORT_BITS)
        return sort->width < 32 ? 1U << sort->width : 0;
    return sort->is_enumeration ? sort->constructor_count : 0;
}
