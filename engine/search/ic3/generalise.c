/* The fewer literals a lemma has, the more states it rules out. Each guess at a wider cube costs
 * two queries: it must miss the initial states, and be impossible to enter. */
#include "engine/search/ic3/ic3.h"

#include "engine/pass/linear.h"

/* Sums are tried for every pair of literals, so only in cubes this small. */
enum { MOST_LITERALS_TO_ADD = 6 };

static bool misses_start(mx_ic3 *ic3, const mx_list *cube)
{
    return mx_ic3_meets(ic3, 0, cube) == MX_UNSAT;
}

/* Makes `cube` its `core`, with as many of its other literals as it takes to miss the start. */
static void shrink_to(mx_ic3 *ic3, mx_list *cube, const mx_list *core)
{
    if (core->count == cube->count)
        return;
    if (misses_start(ic3, core)) {
        mx_list_assign(cube, core);
        return;
    }
    if (!misses_start(ic3, cube))
        return;
    for (uint32_t i = cube->count; i-- > 0;)
        if (!mx_list_has(core, cube->items[i]) && !mx_smt_needed(ic3->smt, cube->items[i]))
            mx_list_remove(cube, i);
}

/* Makes `cube` the guess, or something wider still, if the guess is a lemma too. */
static bool try_guess(mx_ic3 *ic3, uint32_t level, mx_list *cube, const mx_list *guess)
{
    g_auto(mx_list) core = {0};
    if (!misses_start(ic3, guess) || mx_ic3_can_enter(ic3, level, guess, &core) != MX_UNSAT)
        return false;
    mx_list_assign(cube, guess);
    shrink_to(ic3, cube, &core);
    return true;
}

static void drop_literals(mx_ic3 *ic3, uint32_t level, mx_list *cube)
{
    g_auto(mx_list) guess = {0};
    for (uint32_t i = cube->count; i > 0; i = MIN(i - 1, cube->count)) {
        mx_list_assign(&guess, cube);
        mx_list_remove(&guess, i - 1);
        try_guess(ic3, level, cube, &guess);
    }
}

/* What follows from two inequalities by adding them, or MX_NO_TERM. */
static mx_term sum_of(mx_terms *terms, mx_term first, mx_term second)
{
    mx_node a = mx_node_of(terms, first), b = mx_node_of(terms, second);
    if ((a.op != MX_AT_MOST && a.op != MX_LESS) || (b.op != MX_AT_MOST && b.op != MX_LESS) ||
        mx_sort_of(terms, a.args[0]) != mx_sort_of(terms, b.args[0]))
        return MX_NO_TERM;
    mx_term sum =
        mx_linear_compare(terms, a.op == MX_LESS || b.op == MX_LESS ? MX_LESS : MX_AT_MOST,
                          mx_binary(terms, MX_ADD, a.args[0], b.args[0]),
                          mx_binary(terms, MX_ADD, a.args[1], b.args[1]));
    return sum == MX_TRUE ? MX_NO_TERM : sum;
}

/* From `5 <= x` and `y <= 4` guess `y + 1 <= x`: one relation in place of endless pairs of bounds.
 */
static bool add_inequalities(mx_ic3 *ic3, uint32_t level, mx_list *cube)
{
    g_auto(mx_list) guess = {0};
    for (uint32_t j = 1; j < cube->count && cube->count <= MOST_LITERALS_TO_ADD; j++) {
        for (uint32_t i = 0; i < j; i++) {
            mx_term sum = sum_of(ic3->terms, cube->items[i], cube->items[j]);
            if (!sum)
                continue;
            mx_list_assign(&guess, cube);
            guess.items[i] = sum;
            mx_list_remove(&guess, j);
            mx_list_sort_unique(&guess);
            if (try_guess(ic3, level, cube, &guess))
                return true;
        }
    }
    return false;
}

void mx_ic3_generalise(mx_ic3 *ic3, uint32_t level, mx_list *cube, const mx_list *core)
{
    shrink_to(ic3, cube, core);
    drop_literals(ic3, level, cube);
    while (add_inequalities(ic3, level, cube))
        continue;
}
