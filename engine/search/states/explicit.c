/* Explicit-state search (Holzmann, "The Model Checker SPIN"): store every state that can be
 * reached, level by level. It does not mind how deep a protocol's states lie or how irregular they
 * are, which is what defeats SAT; it minds only how many there are. */
#include "engine/model/walk.h"
#include "engine/search/engines.h"
#include "engine/search/states/states.h"

enum { MOST_STARTS = 1 << 13, MOST_STATES_TO_FOLD = 4096, MOST_TERMS_IN_INVARIANT = 2000 };

static void conclude_with_path(mx_search *search, const mx_exhaustion *space, mx_expander *expander,
                               uint32_t last)
{
    const mx_table *table = space->table;
    mx_states_path path = {g_array_new(FALSE, FALSE, sizeof(uint64_t)), {0}};
    for (uint32_t at = last; at != MX_NO_PARENT; at = table->parents[at]) {
        g_array_append_vals(path.words, mx_table_at(table, at), table->words);
        if (table->parents[at] != MX_NO_PARENT)
            mx_list_push(&path.commands,
                         expander->command_between(expander, table->parents[at], at));
    }
    mx_states_reached(search, space, &path);
}

/* Without commands there is no other way to a proof, however large the formula. */
static mx_term invariant_of(const mx_search *search, const mx_exhaustion *space)
{
    if (space->system->is_open)
        return mx_fold_table(space);
    if (space->table->count > MOST_STATES_TO_FOLD || search->means.never_folds)
        return MX_NO_TERM;
    mx_term invariant = mx_fold_table(space);
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) parts = {0};
    mx_subterms(space->system->terms, invariant, &seen, &parts);
    return parts.count <= MOST_TERMS_IN_INVARIANT ? invariant : MX_NO_TERM;
}

static mx_level_outcome add_starts(const mx_exhaustion *space)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (!mx_layout_list(&space->layout, space->system->start, MOST_STARTS, words))
        return MX_LEVEL_TOO_WIDE;
    if (!mx_table_make_room(space->table, words->len / space->layout.words))
        return MX_LEVEL_FULL;
    for (guint at = 0; at < words->len; at += space->layout.words)
        mx_table_add(space->table, &g_array_index(words, uint64_t, at), &(uint32_t){MX_NO_PARENT},
                     1);
    return MX_LEVEL_DONE;
}

static void explore(mx_search *search, mx_guarded *system)
{
    g_autoptr(mx_exhaustion) space = mx_exhaustion_new(system);
    space->table = mx_table_new(space->layout.words, search->means.memory);
    mx_expander *expander =
        (system->is_open ? mx_solving_expander_new : mx_compiled_expander_new)(search, space);
    mx_level_outcome outcome = add_starts(space);
    uint32_t first = 0, hit = 0;
    for (int64_t depth = 0;
         outcome == MX_LEVEL_DONE && first < space->table->count && mx_search_enter(search, depth);
         depth++) {
        uint32_t end = space->table->count;
        outcome = expander->expand(expander, first, end, &hit);
        first = end;
        if (outcome == MX_LEVEL_DONE && !system->is_guess)
            mx_search_note_safe(search, depth);
    }
    if (outcome == MX_LEVEL_HIT)
        conclude_with_path(search, space, expander, hit);
    expander->free(expander);
    if (outcome == MX_LEVEL_FULL)
        mx_search_give_up(search, "memory", "the states do not fit in the job's memory");
    else if (outcome == MX_LEVEL_TOO_WIDE)
        mx_search_give_up(search, "incomplete",
                          "there are too many initial states or successors to list");
    else if (outcome == MX_LEVEL_DONE && first == space->table->count)
        mx_states_proved(search, &space, invariant_of(search, space));
    /* The check of a table is next. */
    if (search->exhaustion && search->means.threads_in_use)
        *search->means.threads_in_use = search->means.threads;
}

void mx_run_explicit(mx_search *search)
{
    mx_states_run(search, mx_run_explicit, explore);
}
