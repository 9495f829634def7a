#include "engine/search/states/states.h"

#include "engine/pass/doom.h"
#include "engine/pass/simplify.h"
#include "engine/search/reversed.h"

#include <string.h>

static bool mostly_copies_inputs(const mx_problem *problem)
{
    uint32_t copies = 0;
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term next = mx_map_get(&problem->next, problem->latches.items[i]);
        copies +=
            mx_op_of(problem->terms, next) == MX_VARIABLE && !mx_map_get(&problem->next, next);
    }
    return 2 * copies > problem->latches.count;
}

static bool has_declined(const mx_search *search)
{
    return search->verdict == MX_UNDECIDED && !strcmp(search->reason, "unsupported");
}

void mx_states_run(mx_search *search, void (*self)(mx_search *search), mx_explorer_run *explore)
{
    if (search->features & MX_USES_NO_CIRCUIT) {
        mx_search_give_up(search, "unsupported", "this engine needs finitely many states");
        return;
    }
    mx_term trap = search->is_reversed ? MX_FALSE : mx_cut_doom(&search->problem, &search->undo);
    bool needs_protocol = search->means.needs_protocol;
    mx_guarded *system = mx_recover_commands(&search->problem, search->caution, needs_protocol);
    mx_search_give_up(search, "unsupported", "the system has no guarded commands");
    if (!system && !search->is_reversed && mostly_copies_inputs(&search->problem)) {
        search->means.needs_protocol = true;
        mx_search_reversed(search, self);
    }
    if (!system && has_declined(search) && !needs_protocol)
        system = mx_whole_command(&search->problem);
    if (system) {
        search->is_guess = system->is_guess;
        explore(search, system);
    }
    if (search->exhaustion)
        search->exhaustion->trap =
            mx_simple_or(search->problem.terms, trap, search->exhaustion->trap);
}

static void unpack(const mx_exhaustion *space, const mx_states_path *path, uint32_t from_end,
                   mx_map *values)
{
    mx_layout_unpack(&space->layout,
                     &g_array_index(path->words, uint64_t, (size_t)from_end * space->layout.words),
                     values);
}

/* That the whole step ends in this state of the path. */
static mx_term step_into(const mx_exhaustion *space, const mx_states_path *path, uint32_t from_end)
{
    const mx_guarded *system = space->system;
    g_auto(mx_map) values = {0};
    g_auto(mx_list) parts = {0};
    unpack(space, path, from_end, &values);
    mx_list_push(&parts, mx_guarded_at(system, 0)->guard);
    for (uint32_t i = 0; i < system->variables.count; i++) {
        mx_term variable = system->variables.items[i];
        mx_list_push(&parts, mx_simple_equal(system->terms,
                                             mx_guarded_value(mx_guarded_at(system, 0), variable),
                                             mx_map_get(&values, variable)));
    }
    return mx_all(system->terms, &parts);
}

void mx_states_reached(mx_search *search, const mx_exhaustion *space, mx_states_path *path)
{
    const mx_problem *problem = &search->problem;
    g_auto(mx_trace) choices = {0};
    for (uint32_t from_end = path->commands.count + 1; from_end-- > 0;) {
        mx_map *chosen = mx_trace_extend(&choices);
        if (choices.length == 1)
            unpack(space, path, from_end, chosen);
        if (from_end && !space->system->is_open) {
            mx_map_merge(chosen,
                         &mx_guarded_at(space->system, path->commands.items[from_end - 1])->inputs);
            continue;
        }
        g_auto(mx_map) latches = {0};
        unpack(space, path, from_end, &latches);
        mx_search_find_inputs(
            search, &latches,
            from_end ? step_into(space, path, from_end - 1)
                     : mx_simple_and(problem->terms, problem->constraint, problem->goal),
            chosen);
    }
    mx_search_reached(search, &choices, (mx_oracle){0});
    g_array_unref(path->words);
    mx_list_clear(&path->commands);
}

void mx_states_proved(mx_search *search, mx_exhaustion **space, mx_term invariant)
{
    if (invariant) {
        mx_search_proved(search, (mx_certificate){invariant, 1, false});
        return;
    }
    search->verdict = MX_PROVED;
    search->exhaustion = g_steal_pointer(space);
}
