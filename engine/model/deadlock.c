#include "engine/model/deadlock.h"

#include "engine/model/prime.h"
#include "engine/model/walk.h"

mx_term mx_deadlock_step(const mx_flat *flat)
{
    return mx_binary(flat->terms, MX_AND, mx_flat_conjoin(flat, flat->trans),
                     mx_primed(flat->terms, mx_flat_conjoin(flat, flat->inv)));
}

mx_term mx_deadlock_last_state(const mx_flat *flat, const mx_trace *trace)
{
    mx_terms *terms = flat->terms;
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) parts = {0};
    g_auto(mx_list) rigids = {0};
    mx_subterms(terms, mx_deadlock_step(flat), &seen, &parts);
    mx_map_keys(&trace->rigid, &rigids);
    parts.count = 0;
    for (uint32_t i = 0; i < flat->variables.count; i++)
        mx_list_push(&parts, mx_binary(terms, MX_EQUAL, flat->variables.items[i],
                                       mx_map_get(&trace->states[trace->length - 1],
                                                  flat->variables.items[i])));
    for (uint32_t i = 0; i < rigids.count; i++) {
        mx_term rigid = rigids.items[i];
        if (mx_map_get(&seen, rigid) || mx_node_of(terms, rigid).arity)
            mx_list_push(&parts,
                         mx_binary(terms, MX_EQUAL, rigid, mx_map_get(&trace->rigid, rigid)));
    }
    return mx_all(terms, &parts);
}

mx_term mx_deadlock_goal(const mx_flat *flat)
{
    mx_terms *terms = flat->terms;
    mx_term step = mx_deadlock_step(flat);
    g_auto(mx_list) failures = {0};
    for (guint i = 0; i < flat->moves->len; i++) {
        const mx_term *move = flat->moves->pdata[i];
        g_auto(mx_map) successor = {0};
        for (uint32_t j = 0; j < flat->variables.count; j++)
            mx_map_put(&successor, mx_next(terms, flat->variables.items[j]), move[j]);
        mx_list_push(&failures, mx_negate(terms, mx_substitute(terms, step, &successor)));
    }
    return mx_all(terms, &failures);
}

void mx_deadlock_add_move(mx_flat *flat, const mx_map *terms)
{
    mx_term *move = mx_arena_take(&flat->arena, flat->variables.count * sizeof(mx_term));
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i], term = mx_map_get(terms, variable);
        move[i] = term ? term : variable;
        g_assert(mx_sort_of(flat->terms, move[i]) == mx_sort_of(flat->terms, variable) &&
                 !mx_has(flat->terms, move[i], MX_HAS_NEXT));
    }
    g_ptr_array_add(flat->moves, move);
}
