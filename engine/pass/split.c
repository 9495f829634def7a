#include "engine/pass/split.h"

#include "engine/model/value.h"
#include "engine/model/walk.h"
#include "engine/pass/simplify.h"

enum { MOST_CASES = 1024, MOST_DEPTH = 64, MOST_TERMS_VISITED = 1 << 21 };

typedef struct {
    mx_terms *terms;
    mx_map is_input, chosen;
    mx_case_sink *sink;
    void *context;
    size_t cases, visited;
} splitter;

/* One from the first root if it has any, since that can end a case early. */
static mx_term find_input(splitter *split, const mx_list *roots)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) parts = {0};
    for (uint32_t i = 0; i < roots->count; i++)
        mx_subterms(split->terms, roots->items[i], &seen, &parts);
    split->visited += parts.count;
    for (uint32_t i = 0; i < parts.count; i++)
        if (mx_map_get(&split->is_input, parts.items[i]))
            return parts.items[i];
    return MX_NO_TERM;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited */
static bool descend(splitter *split, const mx_list *roots, uint32_t depth)
{
    mx_term input = find_input(split, roots);
    if (!input) {
        split->sink(split->context, roots, &split->chosen);
        return ++split->cases <= MOST_CASES;
    }
    const mx_sort *sort = mx_sort_of(split->terms, input);
    uint32_t count = mx_sort_count(sort);
    bool fits = count && count <= MOST_CASES && depth < MOST_DEPTH;
    for (uint32_t position = 0; fits && position < count; position++) {
        g_auto(mx_map) replacements = {0};
        g_auto(mx_list) narrowed = {0};
        mx_map_put(&split->chosen, input, mx_value_at(split->terms, sort, position));
        mx_map_put(&replacements, input, mx_map_get(&split->chosen, input));
        bool is_possible = true;
        for (uint32_t i = 0; is_possible && i < roots->count; i++) {
            mx_list_push(&narrowed, mx_simplify(split->terms, roots->items[i], &replacements));
            is_possible = narrowed.items[0] != MX_FALSE;
        }
        split->visited += replacements.count;
        fits = split->visited < MOST_TERMS_VISITED &&
               (!is_possible || descend(split, &narrowed, depth + 1));
    }
    mx_map_put(&split->chosen, input, MX_NO_TERM);
    return fits;
}

bool mx_split(mx_terms *terms, const mx_list *roots, const mx_list *inputs, mx_case_sink *sink,
              void *context)
{
    splitter split = {.terms = terms, .sink = sink, .context = context};
    for (uint32_t i = 0; i < inputs->count; i++)
        mx_map_put(&split.is_input, inputs->items[i], 1);
    bool fits = descend(&split, roots, 0);
    mx_map_clear(&split.is_input);
    mx_map_clear(&split.chosen);
    return fits;
}

static void gather(void *cases, const mx_list *roots, const mx_map *inputs G_GNUC_UNUSED)
{
    mx_list_push(cases, roots->items[0]);
}

mx_term mx_split_exists(mx_terms *terms, mx_term formula, const mx_list *inputs)
{
    g_auto(mx_list) cases = {0};
    if (!mx_split(terms, &(mx_list){&formula, 1, 1}, inputs, gather, &cases))
        return MX_NO_TERM;
    mx_list_sort_unique(&cases);
    return mx_list_has(&cases, MX_TRUE) ? MX_TRUE : mx_any(terms, &cases);
}
