/* Symbolic reachability (Burch, Clarke and Long, "Symbolic Model Checking with Partitioned
 * Transition Relations"), for the systems whose states are too many to list but regular enough to
 * share. Saturation gives the set. It keeps no history, so a trace needs a second search, in which
 * each command at once takes up what the last has found (Roig, Cortadella and Pastor, "Verification
 * of Asynchronous Circuits by BDD-based Model Checking of Petri Nets"). */
#include "engine/search/engines.h"
#include "engine/search/states/states.h"

enum { MOST_NODES_IN_INVARIANT = 500 };

/* A command that found new states, the set that it ran on, and all that was known before. */
typedef struct {
    uint32_t command;
    mx_bdd from, known;
} advance;

static void conclude_with_path(mx_search *search, const mx_exhaustion *space, const GArray *history)
{
    const mx_symbolic *symbolic = space->symbolic;
    mx_states_path path = {g_array_new(FALSE, FALSE, sizeof(uint64_t)), {0}};
    g_autofree uint64_t *state = g_new(uint64_t, space->layout.words);
    mx_symbolic_pick(symbolic, mx_bdd_both(space->set, mx_symbolic_target(symbolic)), NULL, state);
    g_array_append_vals(path.words, state, space->layout.words);
    for (guint i = history->len; i-- > 0;) {
        advance step = g_array_index(history, advance, i);
        if (mx_symbolic_has(symbolic, step.known, state))
            continue;
        mx_bdd sources = mx_symbolic_sources(symbolic, step.command, state);
        mx_symbolic_pick(symbolic, mx_bdd_both(sources, step.from), NULL, state);
        g_array_append_vals(path.words, state, space->layout.words);
        mx_list_push(&path.commands, step.command);
    }
    mx_states_reached(search, space, &path);
}

static bool has_met_target(const mx_exhaustion *space)
{
    return mx_bdd_meet(space->set, mx_symbolic_target(space->symbolic));
}

/* Grows the set from the start until it meets the target or stands still. Under a bound a round is
 * one step, so that no trace is longer. False if the bound ended the search. */
static bool go_in_rounds(mx_search *search, mx_exhaustion *space, GArray *history)
{
    bool is_chained = search->bound < 0 && !space->system->is_open;
    space->set = mx_bdd_keep(mx_symbolic_start(space->symbolic));
    bool grew = true;
    for (int64_t round = 0; grew; round++) {
        if (!mx_search_enter(search, round))
            return false;
        if (has_met_target(space) || mx_bdd_has_failed())
            break;
        if (!space->system->is_guess)
            mx_search_note_safe(search, round);
        mx_bdd before = mx_bdd_keep(space->set);
        grew = false;
        for (uint32_t command = 0; command < space->system->commands->len; command++) {
            advance step = {command, is_chained ? space->set : before, mx_bdd_keep(space->set)};
            if (!mx_bdd_absorb(&space->set,
                               mx_symbolic_image(space->symbolic, command, step.from))) {
                mx_bdd_drop(step.known);
                continue;
            }
            grew = true;
            g_array_append_val(history, step);
            if (is_chained && has_met_target(space))
                break;
        }
    }
    return true;
}

static void explore(mx_search *search, mx_guarded *system)
{
    mx_order_variables(system);
    g_autoptr(mx_exhaustion) space = mx_exhaustion_new(system);
    g_autoptr(GArray) history = g_array_new(FALSE, FALSE, sizeof(advance));
    space->symbolic = mx_symbolic_new(system, &space->layout, search->means.memory);
    bool saturates = search->bound < 0 && !system->is_open;
    if (saturates)
        space->set = mx_saturate(space, search->gauge);
    if ((!saturates || has_met_target(space)) && !go_in_rounds(search, space, history))
        return;
    bool is_reached = has_met_target(space);
    if (is_reached && !mx_bdd_has_failed())
        conclude_with_path(search, space, history);
    if (mx_bdd_has_failed()) {
        mx_search_give_up(search, "memory", "the decision diagrams do not fit in the job's memory");
    } else if (!is_reached) {
        bool folds = system->is_open || (!search->means.never_folds &&
                                         mx_bdd_size(space->set) <= MOST_NODES_IN_INVARIANT);
        mx_states_proved(search, &space,
                         folds ? mx_symbolic_formula(space->symbolic, space->set) : MX_NO_TERM);
    }
}

void mx_run_bdd(mx_search *search)
{
    mx_states_run(search, mx_run_bdd, explore);
}
