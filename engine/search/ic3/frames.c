/* The frames, and the questions that IC3 asks about them. Frame 0 is the initial states. Frame k is
 * the states outside every lemma of level k or above, so each frame implies the next. */
#include "engine/search/ic3/ic3.h"

#include "engine/pass/simplify.h"

static void free_cube(gpointer cube)
{
    mx_list_clear(cube);
    g_free(cube);
}

static mx_term new_switch(mx_terms *terms)
{
    return mx_variable_new(terms, "switch", terms->sorts.boolean);
}

static void assert_when(mx_ic3 *ic3, mx_term condition, mx_term formula)
{
    mx_term implication = mx_simple_or(ic3->terms, mx_negate(ic3->terms, condition), formula);
    mx_smt_assert(ic3->states, implication);
    mx_smt_assert(ic3->steps, implication);
}

void mx_ic3_init(mx_ic3 *ic3, mx_search *search)
{
    const mx_problem *problem = &search->problem;
    mx_terms *terms = problem->terms;
    *ic3 = (mx_ic3){.search = search,
                    .problem = problem,
                    .terms = terms,
                    .states = mx_smt_new(search->context, search->features),
                    .steps = mx_smt_new(search->context, search->features),
                    .lemmas = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], next = mx_map_get(&problem->next, latch);
        mx_term copy = mx_node_of(terms, next).arity
                           ? mx_variable_new(terms, "next", mx_sort_of(terms, latch))
                           : next;
        mx_map_put(&ic3->priming, latch, copy);
        mx_map_put(&ic3->unfolding, latch, next);
        mx_smt_assert(ic3->steps, mx_simple_equal(terms, copy, next));
    }
    mx_smt_assert(ic3->steps, problem->step);
    assert_when(ic3, MX_TRUE, problem->constraint);
    mx_ic3_add_frame(ic3);
    assert_when(ic3, ic3->switches.items[0], mx_problem_start(problem));
}

void mx_ic3_clear(mx_ic3 *ic3)
{
    mx_smt_free(ic3->states);
    mx_smt_free(ic3->steps);
    mx_list_clear(&ic3->switches);
    g_ptr_array_unref(ic3->lemmas);
    mx_map_clear(&ic3->priming);
    mx_map_clear(&ic3->unfolding);
}

void mx_ic3_add_frame(mx_ic3 *ic3)
{
    mx_term own = new_switch(ic3->terms);
    if (ic3->switches.count)
        assert_when(ic3, mx_list_last(&ic3->switches), own);
    mx_list_push(&ic3->switches, own);
    g_ptr_array_add(ic3->lemmas, g_ptr_array_new_with_free_func(free_cube));
    mx_search_tell(ic3->search, (mx_deed){MX_FRAME_OPENED, .number = mx_ic3_last_frame(ic3)});
}

uint32_t mx_ic3_last_frame(const mx_ic3 *ic3)
{
    return ic3->switches.count - 1;
}

static mx_answer ask(mx_ic3 *ic3, mx_smt *smt, uint32_t level, const mx_list *formulas)
{
    g_auto(mx_list) assumptions = {0};
    mx_list_push(&assumptions, ic3->switches.items[level]);
    if (level > 0) /* which leaves the solver no choice about the frames below */
        mx_list_push(&assumptions, mx_negate(ic3->terms, ic3->switches.items[level - 1]));
    mx_list_append(&assumptions, formulas->items, formulas->count);
    ic3->smt = smt;
    return mx_smt_check(smt, assumptions.items, assumptions.count);
}

mx_answer mx_ic3_meets(mx_ic3 *ic3, uint32_t level, const mx_list *formulas)
{
    return ask(ic3, ic3->states, level, formulas);
}

static mx_term outside(mx_terms *terms, const mx_list *cube)
{
    g_auto(mx_list) clause = {0};
    for (uint32_t i = 0; i < cube->count; i++)
        mx_list_push(&clause, mx_negate(terms, cube->items[i]));
    return mx_any(terms, &clause);
}

mx_answer mx_ic3_can_enter(mx_ic3 *ic3, uint32_t level, const mx_list *cube, mx_list *core)
{
    g_auto(mx_list) formulas = {0};
    for (uint32_t i = 0; i < cube->count; i++)
        mx_list_push(&formulas, mx_simplify(ic3->terms, cube->items[i], &ic3->priming));

    mx_list_push(&formulas, outside(ic3->terms, cube));
    mx_answer answer = ask(ic3, ic3->steps, level - 1, &formulas);
    if (answer == MX_UNSAT && core) {
        core->count = 0;
        for (uint32_t i = 0; i < cube->count; i++)
            if (formulas.items[i] == MX_FALSE || mx_smt_needed(ic3->smt, formulas.items[i]))
                mx_list_push(core, cube->items[i]);
    }
    return answer;
}

mx_term mx_ic3_add_lemma(mx_ic3 *ic3, uint32_t level, const mx_list *cube)
{
    mx_list *lemma = g_new0(mx_list, 1);
    mx_list_assign(lemma, cube);
    /* It makes needless the lemmas that have all of its literals and hold no further. */
    for (uint32_t k = 1; k <= level; k++) {
        GPtrArray *frame = ic3->lemmas->pdata[k];
        for (guint i = frame->len; i-- > 0;)
            if (mx_list_is_subset(lemma, frame->pdata[i]))
                g_ptr_array_remove_index(frame, i);
    }
    g_ptr_array_add(ic3->lemmas->pdata[level], lemma);
    mx_term clause = outside(ic3->terms, lemma);
    assert_when(ic3, ic3->switches.items[level], clause);
    return clause;
}

static mx_term frame_formula(const mx_ic3 *ic3, uint32_t level)
{
    g_auto(mx_list) clauses = {0};
    for (uint32_t k = level; k < ic3->lemmas->len; k++) {
        const GPtrArray *frame = ic3->lemmas->pdata[k];
        for (guint i = 0; i < frame->len; i++)
            mx_list_push(&clauses, outside(ic3->terms, frame->pdata[i]));
    }
    return mx_all(ic3->terms, &clauses);
}

mx_term mx_ic3_propagate(mx_ic3 *ic3)
{
    for (uint32_t level = 1; level < mx_ic3_last_frame(ic3); level++) {
        GPtrArray *frame = ic3->lemmas->pdata[level];
        /* Moving a lemma removes it from this frame, and perhaps others too. */
        for (guint i = frame->len; i > 0; i = MIN(i - 1, frame->len)) {
            if (mx_ic3_can_enter(ic3, level + 1, frame->pdata[i - 1], NULL) != MX_UNSAT)
                continue;
            mx_term clause = mx_ic3_add_lemma(ic3, level + 1, frame->pdata[i - 1]);
            mx_search_tell(ic3->search, (mx_deed){MX_LEMMA_PUSHED, level + 1, clause});
        }
        if (frame->len == 0) {
            mx_search_tell(ic3->search, (mx_deed){MX_FIXPOINT_FOUND, .number = level});
            return frame_formula(ic3, level);
        }
    }
    return MX_NO_TERM;
}
