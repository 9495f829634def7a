/* Each branch is solved by itself. New Boolean inputs pick one, a next value is a choice among the
 * branches' values, and what is left of the picked branch is the constraint. A variable that a
 * branch leaves alone then simply keeps its value, where an engine would otherwise have to pick the
 * right input for it. */
#include "engine/pass/branches.h"

#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"

/* Branches times terms: branches may share their terms, and each is rewritten apart. */
#define MOST_WORK 3e7

/* The position of the conjunct with the most disjuncts that has primes, or the count if none has.
 */
static uint32_t find_disjunction(mx_terms *terms, const mx_list *conjuncts, mx_list *branches)
{
    uint32_t best = conjuncts->count;
    g_auto(mx_list) opposites = {0};
    for (uint32_t i = 0; i < conjuncts->count; i++) {
        opposites.count = 0;
        if (mx_has(terms, conjuncts->items[i], MX_HAS_NEXT))
            mx_conjuncts(terms, mx_negate(terms, conjuncts->items[i]), &opposites);
        if (opposites.count > MAX(branches->count, 1)) {
            best = i;
            mx_list_assign(branches, &opposites);
        }
    }
    for (uint32_t i = 0; i < branches->count; i++)
        branches->items[i] = mx_negate(terms, branches->items[i]);
    return best;
}

/* The one of `cases` whose position `picks` spell in binary. Overwrites `cases`. */
static mx_term choose_among(mx_terms *terms, mx_list *cases, const mx_term *picks)
{
    for (uint32_t count = cases->count; count > 1; count = (count + 1) / 2, picks++)
        for (uint32_t i = 0; i < count; i += 2)
            cases->items[i / 2] =
                mx_simple_ite(terms, *picks, cases->items[MIN(i + 1, count - 1)], cases->items[i]);
    return cases->items[0];
}

/* Solves one branch in place, and gives `values` a term for each of `unknowns`. One that it leaves
 * open takes its input from `open`. */
static void solve_branch(mx_terms *terms, mx_term *branch, const mx_list *unknowns,
                         const mx_map *open, mx_map *values)
{
    g_auto(mx_map) replacements = {0};
    mx_map_merge(&replacements, open);
    *branch =
        mx_simplify(terms, mx_solve_equations(terms, *branch, MX_NEXT, values), &replacements);
    mx_rewrite_definitions(terms, values, &replacements);
    for (uint32_t i = 0; i < unknowns->count; i++)
        if (!mx_map_get(values, unknowns->items[i]))
            mx_map_put(values, unknowns->items[i], mx_map_get(open, unknowns->items[i]));
}

mx_term mx_solve_branches(mx_terms *terms, mx_term step, mx_map *functions, mx_list *inputs)
{
    g_auto(mx_list) conjuncts = {0};
    g_auto(mx_list) branches = {0};
    g_auto(mx_list) parts = {0};
    g_auto(mx_map) seen = {0};
    mx_conjuncts(terms, step, &conjuncts);
    uint32_t position = find_disjunction(terms, &conjuncts, &branches);
    if (position < conjuncts.count)
        mx_subterms(terms, conjuncts.items[position], &seen, &parts);
    if (branches.count == 0 || (double)branches.count * parts.count > MOST_WORK)
        return step;

    g_auto(mx_list) unknowns = {0};
    g_auto(mx_map) open = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        if (mx_op_of(terms, parts.items[i]) == MX_NEXT) {
            mx_list_push(&unknowns, parts.items[i]);
            mx_list_push(inputs,
                         mx_variable_new(terms, "choice", mx_sort_of(terms, parts.items[i])));
            mx_map_put(&open, parts.items[i], mx_list_last(inputs));
        }
    }
    uint32_t first_pick = inputs->count;
    for (guint i = 0; i < g_bit_storage(branches.count - 1); i++)
        mx_list_push(inputs, mx_variable_new(terms, "branch", terms->sorts.boolean));
    g_autofree mx_map *values = g_new0(mx_map, branches.count);
    for (uint32_t i = 0; i < branches.count; i++)
        solve_branch(terms, &branches.items[i], &unknowns, &open, &values[i]);

    g_auto(mx_map) solved = {0};
    g_auto(mx_map) replacements = {0};
    for (uint32_t i = 0; i < unknowns.count; i++) {
        parts.count = 0;
        for (uint32_t j = 0; j < branches.count; j++)
            mx_list_push(&parts, mx_map_get(&values[j], unknowns.items[i]));
        mx_map_put(&solved, unknowns.items[i],
                   choose_among(terms, &parts, inputs->items + first_pick));
    }
    for (uint32_t i = 0; i < branches.count; i++)
        mx_map_clear(&values[i]);
    mx_map_merge(&replacements, &solved);
    mx_rewrite_definitions(terms, functions, &replacements);
    mx_map_merge(functions, &solved);
    conjuncts.items[position] = choose_among(terms, &branches, inputs->items + first_pick);
    return mx_simplify(terms, mx_all(terms, &conjuncts), &replacements);
}
