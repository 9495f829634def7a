/* A table as a decision diagram over whole variables. With the states sorted, those that agree on
 * the first variables are neighbours. Working from the last variable up, each such run gets the
 * formula of what may follow it; hash-consing shares the formulas that are equal. */
#include "engine/pass/simplify.h"
#include "engine/search/states/states.h"

#include <string.h>

typedef struct {
    const mx_term *values; /* of the first state of the run */
    mx_term rest;
} run;

static gint compare_runs(gconstpointer a, gconstpointer b, gpointer count)
{
    return memcmp(((const run *)a)->values, ((const run *)b)->values,
                  GPOINTER_TO_UINT(count) * sizeof(mx_term));
}

/* The formula of runs that differ first in the variable at `position`. */
static mx_term join(const mx_guarded *system, const run *runs, size_t count, uint32_t position)
{
    mx_terms *terms = system->terms;
    mx_term variable = system->variables.items[position];
    g_auto(mx_map) group_of = {0};
    g_auto(mx_list) rests = {0};
    g_autofree mx_list *tests = g_new0(mx_list, count);
    for (size_t i = 0; i < count; i++) {
        if (!mx_map_get(&group_of, runs[i].rest)) {
            mx_list_push(&rests, runs[i].rest);
            mx_map_put(&group_of, runs[i].rest, rests.count);
        }
        mx_list_push(&tests[mx_map_get(&group_of, runs[i].rest) - 1],
                     mx_simple_equal(terms, variable, runs[i].values[position]));
    }
    for (uint32_t i = 0; i < rests.count; i++) {
        if (tests[i].count != mx_sort_count(mx_sort_of(terms, variable)))
            rests.items[i] = mx_simple_and(terms, mx_any(terms, &tests[i]), rests.items[i]);
        mx_list_clear(&tests[i]);
    }
    return mx_any(terms, &rests);
}

mx_term mx_fold_table(const mx_exhaustion *space)
{
    const mx_list *variables = &space->system->variables;
    size_t count = space->table->count;
    if (count == 0)
        return MX_FALSE;
    g_autofree mx_term *matrix = g_new0(mx_term, count * variables->count + 1);
    g_autofree run *runs = g_new(run, count);
    g_auto(mx_map) values = {0};
    for (size_t i = 0; i < count; i++) {
        mx_layout_unpack(&space->layout, mx_table_at(space->table, (uint32_t)i), &values);
        for (uint32_t j = 0; j < variables->count; j++)
            matrix[i * variables->count + j] = mx_map_get(&values, variables->items[j]);
        runs[i] = (run){matrix + i * variables->count, MX_TRUE};
    }
    g_qsort_with_data(runs, (gint)count, sizeof *runs, compare_runs,
                      GUINT_TO_POINTER(variables->count));
    for (uint32_t position = variables->count; position-- > 0;) {
        size_t joined = 0;
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count &&
                   !compare_runs(&runs[first], &runs[end], GUINT_TO_POINTER(position)))
                end++;
            mx_term rest = join(space->system, runs + first, end - first, position);
            runs[joined++] = (run){runs[first].values, rest};
        }
        count = joined;
    }
    return runs[0].rest;
}
