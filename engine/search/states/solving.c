/* One level of the search where there are no commands: a SAT solver lists the successors. Each that
 * it finds is forbidden for good, so a state costs one answer to find it and one to finish it. */
#include "engine/search/states/states.h"

/* A state with more new successors than this has inputs that flood the search. */
enum { MOST_SUCCESSORS = 1 << 12 };

typedef struct {
    mx_expander base;
    mx_search *search;
    const mx_exhaustion *space;
    mx_smt *steps, *goals;
    mx_list copies; /* of the variables, in the next state */
} solving;

static mx_level_outcome expand_one(solving *self, uint32_t index)
{
    const mx_layout *layout = &self->space->layout;
    mx_table *table = self->space->table;
    g_auto(mx_map) values = {0};
    g_auto(mx_list) here = {0};
    mx_layout_unpack(layout, mx_table_at(table, index), &values);
    for (uint32_t i = 0; i < layout->variables->count; i++)
        mx_list_push(&here, mx_binary(layout->terms, MX_EQUAL, layout->variables->items[i],
                                      mx_map_get(&values, layout->variables->items[i])));
    if (mx_smt_check(self->goals, here.items, here.count) == MX_SAT)
        return MX_LEVEL_HIT;
    g_autofree uint64_t *next = g_new(uint64_t, layout->words);
    for (uint32_t count = 0; mx_smt_check(self->steps, here.items, here.count) == MX_SAT; count++) {
        if (count == MOST_SUCCESSORS)
            return MX_LEVEL_TOO_WIDE;
        if (!mx_table_make_room(table, 1))
            return MX_LEVEL_FULL;
        mx_smt_assert(self->steps, mx_layout_take(layout, self->steps, &self->copies, next));
        mx_table_add(table, next, &index, 1);
    }
    self->search->gauge->states = table->count;
    return MX_LEVEL_DONE;
}

static mx_level_outcome expand(mx_expander *base, uint32_t first, uint32_t end, uint32_t *hit)
{
    mx_level_outcome outcome = MX_LEVEL_DONE;
    for (; first < end && outcome == MX_LEVEL_DONE; first++) {
        *hit = first;
        outcome = expand_one((solving *)base, first);
    }
    return outcome;
}

static uint32_t command_between(mx_expander *base G_GNUC_UNUSED, uint32_t from G_GNUC_UNUSED,
                                uint32_t to G_GNUC_UNUSED)
{
    return 0;
}

static void release(mx_expander *base)
{
    solving *self = (solving *)base;
    mx_smt_free(self->steps);
    mx_smt_free(self->goals);
    mx_list_clear(&self->copies);
    g_free(self);
}

mx_expander *mx_solving_expander_new(mx_search *search, const mx_exhaustion *space)
{
    const mx_guarded *system = space->system;
    solving *self = g_new(solving, 1);
    *self = (solving){{expand, command_between, release},
                      search,
                      space,
                      .steps = mx_smt_new(search->context, search->features),
                      .goals = mx_smt_new(search->context, search->features)};
    mx_smt_assert(self->goals, system->target);
    mx_smt_assert(self->steps, mx_guarded_at(system, 0)->guard);
    for (uint32_t i = 0; i < system->variables.count; i++) {
        mx_term variable = system->variables.items[i];
        mx_list_push(&self->copies,
                     mx_variable_new(system->terms, "next", mx_sort_of(system->terms, variable)));
        mx_smt_assert(self->steps, mx_binary(system->terms, MX_EQUAL, mx_list_last(&self->copies),
                                             mx_guarded_value(mx_guarded_at(system, 0), variable)));
    }
    return &self->base;
}
