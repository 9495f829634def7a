#include "engine/search/vacuity.h"

#include "engine/model/walk.h"
#include "engine/search/unrolling.h"

#include <time.h>

/* Processor time, so that a busy machine gives the same warnings. */
enum { LEAST_STATES = 12, MOST_STATES = 1024, BUDGET_MICROSECONDS = 10000 };

static int64_t processor_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* The fewest states that no run has, or 0 if none was found. */
static uint32_t impossible_length(mx_search *search)
{
    const mx_problem *problem = &search->problem;
    bool can_stop = problem->constraint != MX_TRUE || problem->step != MX_TRUE;
    if (!can_stop && problem->init == MX_TRUE)
        return 0;
    int64_t deadline = processor_time() + BUDGET_MICROSECONDS;
    /* Not on the circuit, whose runs also end at its traps. */
    g_autoptr(mx_unrolling) path = mx_word_unrolling_new(search, MX_FROM_START);
    for (uint32_t length = 1, found = 0; length <= (can_stop ? MOST_STATES : 1); length++) {
        mx_frame frame = path->extend(path);
        mx_answer answer = path->solve(path, &frame.constraint, 1, &found);
        if (answer == MX_UNSAT)
            return length;
        if (answer == MX_UNKNOWN ||
            processor_time() > deadline + (length < LEAST_STATES ? 4 * BUDGET_MICROSECONDS : 0))
            break;
        path->require(path, frame.constraint);
        path->require(path, frame.step);
    }
    return 0;
}

/* A run of the flat system, with the system and each assumption apart. */
typedef struct {
    mx_list system, assumptions; /* formulas */
    GPtrArray *names;            /* of the assumptions */
} run_formulas;

static void add_conjuncts(const mx_flat *flat, const GArray *conjuncts, mx_map *renaming,
                          run_formulas *run)
{
    for (guint i = 0; i < conjuncts->len; i++) {
        mx_formula formula = mx_conjunct_at(conjuncts, i)->formula;
        mx_term term = mx_substitute(flat->terms, formula.term, renaming);
        guint known = 0;
        if (formula.attribute != MX_ASSUMPTION) {
            mx_list_push(&run->system, term);
        } else if (run->assumptions.count && g_ptr_array_find(run->names, formula.name, &known)) {
            run->assumptions.items[known] =
                mx_binary(flat->terms, MX_AND, run->assumptions.items[known], term);
        } else {
            g_ptr_array_add(run->names, (char *)formula.name);
            mx_list_push(&run->assumptions, term);
        }
    }
}

static void unroll(const mx_flat *flat, uint32_t length, run_formulas *run)
{
    g_auto(mx_list) state = {0};
    mx_list_assign(&state, &flat->variables);
    for (uint32_t step = 0; step < length; step++) {
        g_auto(mx_map) renaming = {0};
        for (uint32_t i = 0; i < state.count; i++) {
            mx_term own = flat->variables.items[i];
            mx_map_put(&renaming, own, state.items[i]);
            state.items[i] = mx_variable_new(flat->terms, "later", mx_sort_of(flat->terms, own));
            mx_map_put(&renaming, mx_next(flat->terms, own), state.items[i]);
        }
        if (step == 0)
            add_conjuncts(flat, flat->init, &renaming, run);
        add_conjuncts(flat, flat->inv, &renaming, run);
        if (step + 1 < length)
            add_conjuncts(flat, flat->trans, &renaming, run);
    }
}

/* Drops assumptions for as long as the rest cannot hold. False if they all can. */
static bool shrink_to_core(mx_smt *smt, run_formulas *run)
{
    if (mx_smt_check(smt, run->assumptions.items, run->assumptions.count) != MX_UNSAT)
        return false;
    g_auto(mx_list) rest = {0};
    for (uint32_t i = run->assumptions.count; i-- > 0;) {
        mx_list_assign(&rest, &run->assumptions);
        mx_list_remove(&rest, i);
        if (mx_smt_check(smt, rest.items, rest.count) == MX_UNSAT) {
            mx_list_remove(&run->assumptions, i);
            g_ptr_array_remove_index(run->names, i);
        }
    }
    return true;
}

/* Words for the assumptions without which there is a run of `length` states, or NULL. */
static char *blame_assumptions(mx_search *search, const mx_flat *flat, uint32_t length)
{
    bool has_assumptions = false;
    for (guint i = 0; i < flat->query->conditions->len; i++)
        has_assumptions |=
            ((const mx_formula *)flat->query->conditions->pdata[i])->attribute == MX_ASSUMPTION;
    if (!has_assumptions)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    run_formulas run = {.names = names};
    unroll(flat, length, &run);
    mx_term system = mx_all(flat->terms, &run.system);
    g_auto(mx_map) seen = {0};
    unsigned features = mx_features_of(flat->terms, system, &seen);
    features |= mx_features_of(flat->terms, mx_all(flat->terms, &run.assumptions), &seen);
    g_autoptr(mx_smt) smt = mx_smt_new(search->context, features);
    bool clash_alone = shrink_to_core(smt, &run);
    mx_smt_assert(smt, system);
    bool is_blamed = clash_alone || (shrink_to_core(smt, &run) && names->len > 0);
    mx_list_clear(&run.system);
    mx_list_clear(&run.assumptions);
    if (!is_blamed)
        return NULL;
    bool is_one = names->len == 1;
    g_ptr_array_add(names, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    if (is_one)
        return g_strdup_printf("the assumption %s contradicts %s", list,
                               clash_alone ? "itself" : "the system");
    return g_strdup_printf("the assumptions %s contradict %s", list,
                           clash_alone ? "each other" : "the system");
}

const char *mx_find_vacuity(mx_search *search, const mx_flat *flat, char **message)
{
    uint32_t length = impossible_length(search);
    if (length == 0)
        return NULL;
    g_autofree char *effect =
        length == 1 ? g_strdup("there is no initial state, so nothing is reachable")
                    : g_strdup_printf("every run ends after %u step%s%s", length - 2,
                                      length == 3 ? "" : "s", length > 2 ? " at most" : "");
    g_autofree char *cause = blame_assumptions(search, flat, length);
    *message = cause ? g_strdup_printf("%s: %s", cause, effect) : g_steal_pointer(&effect);
    return cause ? "contradictory_assumptions" : length == 1 ? "no_initial_state" : "runs_end";
}
