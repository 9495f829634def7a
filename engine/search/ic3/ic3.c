/* IC3 (Bradley, "SAT-Based Model Checking without Unrolling"; Een, Mishchenko and Brayton,
 * "Efficient Implementation of Property Directed Reachability"), for any theory.
 *
 * It keeps frames F0, F1, ..., Fn, where Fk holds at least every state reachable in k transitions:
 *
 *   - F0 is the initial states, and each frame lies within the next;
 *   - a transition from Fk ends in Fk+1;
 *   - no frame before the last meets the goal.
 *
 * While the last frame meets the goal, those states become an obligation: show that they cannot be
 * reached. If the frame before has no way into them, a lemma rules them out. Otherwise the states
 * that lead to them become an obligation in turn, and a chain that gets back to F0 is a trace.
 *
 * Once the last frame is clear, a new one is added and lemmas move up where they still hold. When
 * two frames become equal, no transition leaves them: that is an inductive invariant. */
#include "engine/search/ic3/ic3.h"

#include "engine/pass/simplify.h"
#include "engine/search/engines.h"
#include "engine/search/unrolling.h"

typedef struct obligation {
    mx_list cube;   /* each of its states can reach the goal */
    uint32_t level; /* the frame to rule it out of */
    const struct obligation *successor;
} obligation;

static void free_obligation(gpointer data)
{
    obligation *own = data;
    mx_list_clear(&own->cube);
    g_free(own);
}

/* Solves for one run through the cubes of the chain. */
static void conclude_with_trace(mx_search *search, const obligation *first)
{
    g_autoptr(mx_unrolling) path = mx_word_unrolling_new(search, MX_FROM_START);
    mx_frame frame = {0};
    uint32_t length = 0, found = 0;
    for (const obligation *at = first; at; at = at->successor, length++) {
        frame = path->extend(path);
        path->require(path, frame.constraint);
        path->require(path, mx_word_unrolling_now(path, mx_all(search->problem.terms, &at->cube)));
        if (at->successor)
            path->require(path, frame.step);
    }
    if (path->solve(path, &frame.goal, 1, &found) == MX_SAT)
        mx_unrolling_conclude(path, length);
    else
        mx_search_solver_failed(search);
}

/* The states of the last model, widened as far as they still lead to `successor`, or to the goal
 * if that is NULL. `all` owns the result. */
static obligation *new_obligation(mx_ic3 *ic3, GPtrArray *all, const obligation *successor,
                                  uint32_t level)
{
    mx_terms *terms = ic3->terms;
    mx_term leads_on = ic3->problem->goal;
    if (successor)
        leads_on =
            mx_simple_and(terms, ic3->problem->step,
                          mx_simplify(terms, mx_all(terms, &successor->cube), &ic3->unfolding));
    obligation *made = g_new(obligation, 1);
    *made = (obligation){.level = level, .successor = successor};
    g_ptr_array_add(all, made);
    ic3->is_stuck |=
        !mx_ic3_project(ic3, mx_simple_and(terms, ic3->problem->constraint, leads_on), &made->cube);
    mx_search_tell(ic3->search, (mx_deed){MX_OBLIGATION_MADE, level, mx_all(terms, &made->cube)});
    return made;
}

static gint compare_levels(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return (gint)((const obligation *)a)->level - (gint)((const obligation *)b)->level;
}

static bool is_possible(mx_ic3 *ic3, mx_answer answer)
{
    ic3->is_stuck |= answer == MX_UNKNOWN;
    return answer == MX_SAT;
}

/* Rules the cube out of its frame and of as many later ones as it can. Returns the last. */
static uint32_t learn(mx_ic3 *ic3, const obligation *blocked, const mx_list *core)
{
    g_auto(mx_list) lemma = {0};
    mx_list_assign(&lemma, &blocked->cube);
    uint32_t level = blocked->level;
    mx_ic3_generalise(ic3, level, &lemma, core);
    while (level < mx_ic3_last_frame(ic3) &&
           mx_ic3_can_enter(ic3, level + 1, &lemma, NULL) == MX_UNSAT)
        level++;
    mx_term clause = mx_ic3_add_lemma(ic3, level, &lemma);
    mx_search_tell(ic3->search, (mx_deed){MX_LEMMA_LEARNT, level, clause});
    return level;
}

/* Works off the obligations that the goal states in the last model give rise to, lowest frame
 * first. Returns the start of a trace, or NULL. */
static const obligation *block(mx_ic3 *ic3, GPtrArray *all)
{
    g_autoptr(GQueue) open = g_queue_new();
    g_auto(mx_list) core = {0};
    g_queue_push_head(open, new_obligation(ic3, all, NULL, mx_ic3_last_frame(ic3)));
    while (!ic3->is_stuck && !g_queue_is_empty(open)) {
        obligation *next = g_queue_peek_head(open);
        if (next->level == 0 || is_possible(ic3, mx_ic3_meets(ic3, 0, &next->cube)))
            return next;
        bool is_open = is_possible(ic3, mx_ic3_meets(ic3, next->level, &next->cube));
        if (is_open && is_possible(ic3, mx_ic3_can_enter(ic3, next->level, &next->cube, &core))) {
            g_queue_push_head(open, new_obligation(ic3, all, next, next->level - 1));
            continue;
        }
        if (ic3->is_stuck)
            break;
        /* These states still lead to the goal, so the frame above must lose them too. That finds
         * traces longer than the frames, which a bound forbids. */
        g_queue_pop_head(open);
        next->level = (is_open ? learn(ic3, next, &core) : next->level) + 1;
        if (next->level <= mx_ic3_last_frame(ic3) && ic3->search->bound < 0)
            g_queue_insert_sorted(open, next, compare_levels, NULL);
    }
    return NULL;
}

/* Rules the goal out of the last frame. False if that concluded the search. */
static bool clear_last_frame(mx_ic3 *ic3)
{
    mx_term goal = ic3->problem->goal;
    mx_list goals = {&goal, 1, 1};
    while (!ic3->is_stuck && is_possible(ic3, mx_ic3_meets(ic3, mx_ic3_last_frame(ic3), &goals))) {
        g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_obligation);
        const obligation *first = block(ic3, all);
        if (first) {
            mx_search_tell(ic3->search,
                           (mx_deed){MX_START_MET, 0, mx_all(ic3->terms, &first->cube)});
            conclude_with_trace(ic3->search, first);
            return false;
        }
    }
    if (ic3->is_stuck)
        mx_search_solver_failed(ic3->search);
    return !ic3->is_stuck;
}

void mx_run_word_ic3(mx_search *search)
{
    mx_ic3 ic3;
    mx_ic3_init(&ic3, search);
    while (mx_search_enter(search, mx_ic3_last_frame(&ic3)) && clear_last_frame(&ic3)) {
        mx_search_note_safe(search, mx_ic3_last_frame(&ic3));
        mx_ic3_add_frame(&ic3);
        mx_term invariant = mx_ic3_propagate(&ic3);
        if (invariant) {
            mx_search_proved(search, (mx_certificate){invariant, 1, false});
            break;
        }
    }
    mx_ic3_clear(&ic3);
}
