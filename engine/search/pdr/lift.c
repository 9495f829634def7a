/* Lifting: of the state in a model, keep only the latches that its effect depends on, so that one
 * obligation stands for many states. No solver is needed. A true conjunction needs all of its
 * operands, and a false one needs one false operand: the one that is cheapest to explain. Inputs
 * are free, and latches cost less the more they have been in lemmas. */
#include "engine/search/pdr/pdr.h"

#include <float.h>

typedef struct {
    mx_pdr *pdr;
    const uint8_t *values;
    uint32_t priced, chosen; /* stamps */
    mx_list open;
} lifter;

static bool is_priced(const lifter *lift, mx_lit lit)
{
    return lift->pdr->lift_stamps[lit >> 1] >= lift->priced;
}

/* Of two literals, the one that is chosen already or else is cheaper. */
static mx_lit better_of(const lifter *lift, mx_lit a, mx_lit b)
{
    const mx_pdr *pdr = lift->pdr;
    if (pdr->lift_stamps[a >> 1] != pdr->lift_stamps[b >> 1])
        return pdr->lift_stamps[a >> 1] == lift->chosen ? a : b;
    return pdr->lift_costs[b >> 1] < pdr->lift_costs[a >> 1] ? b : a;
}

/* Appends the operands that a gate's value can rest on. Once they are priced, `picks` makes it only
 * those that it needs. */
static void list_causes(const lifter *lift, uint32_t variable, bool picks, mx_list *causes)
{
    const mx_netlist *netlist = &lift->pdr->netlist;
    const mx_lit *in = mx_netlist_begin(netlist, variable),
                 *end = mx_netlist_end(netlist, variable);
    if (netlist->is_choice.items[variable]) {
        mx_lit taken = lift->values[in[0]] == MX_HIGH ? in[1] : in[2],
               other = taken ^ in[1] ^ in[2];
        bool is_either = lift->values[in[1]] == lift->values[in[2]];
        mx_list_push(causes, taken);
        mx_list_push(causes, is_either && picks ? better_of(lift, in[0], other) : in[0]);
        if (is_either && !picks)
            mx_list_push(causes, other);
        return;
    }
    uint8_t value = lift->values[2 * (size_t)variable];
    for (uint32_t first = causes->count; in < end; in++) {
        if (lift->values[*in] != value)
            continue;
        if (picks && value == MX_LOW && causes->count > first)
            causes->items[first] = better_of(lift, causes->items[first], *in);
        else
            mx_list_push(causes, *in);
    }
}

static float source_cost(const mx_pdr *pdr, uint32_t source)
{
    return pdr->circuit->sources[source].is_latch ? 1 + 1 / (1 + pdr->activity[source] / pdr->bump)
                                                  : 0;
}

/* The cost of a value is that of the latches in its cheapest explanation, counted as in a tree. */
static void price(lifter *lift, const mx_list *roots)
{
    mx_pdr *pdr = lift->pdr;
    mx_list *open = &lift->open;
    mx_list_assign(open, roots);
    while (open->count) {
        uint32_t variable = mx_list_last(open) >> 1, waiting = open->count, kept = waiting;
        if (is_priced(lift, mx_list_last(open))) {
            open->count--;
            continue;
        }
        list_causes(lift, variable, false, open);
        for (uint32_t i = waiting; i < open->count; i++)
            if (!is_priced(lift, open->items[i]))
                open->items[kept++] = open->items[i];
        open->count = kept;
        if (kept > waiting)
            continue;
        float cost = variable <= pdr->netlist.source_count ? source_cost(pdr, variable) : 0;
        list_causes(lift, variable, true, open);
        while (open->count > waiting)
            cost += pdr->lift_costs[mx_list_pop(open) >> 1];
        pdr->lift_costs[variable] = MIN(cost, FLT_MAX / 1e9F);
        pdr->lift_stamps[variable] = lift->priced;
    }
}

void mx_pdr_lift(mx_pdr *pdr, uint32_t level, const mx_list *target, mx_list *cube, mx_list *inputs)
{
    pdr->lift_stamp += 2;
    lifter lift = {pdr,
                   mx_query_sat_values(mx_pdr_frame_at(pdr, level)->sat),
                   pdr->lift_stamp - 1,
                   pdr->lift_stamp,
                   {0}};
    g_auto(mx_list) needed = {0};
    mx_list_push(&needed, pdr->constraint);
    mx_list_push(&needed, target ? pdr->step : pdr->goal);
    for (uint32_t i = 0; target && i < target->count; i++)
        mx_list_push(&needed, pdr->next[target->items[i] >> 1]);
    price(&lift, &needed);
    mx_list_clear(&lift.open);
    cube->count = 0;
    while (needed.count) {
        uint32_t variable = mx_list_pop(&needed) >> 1;
        if (variable == 0 || pdr->lift_stamps[variable] == lift.chosen)
            continue;
        pdr->lift_stamps[variable] = lift.chosen;
        if (variable > pdr->netlist.source_count) {
            list_causes(&lift, variable, true, &needed);
            continue;
        }
        mx_list *home = pdr->circuit->sources[variable].is_latch ? cube : inputs;
        if (home)
            mx_list_push(home, 2 * variable + (lift.values[2 * (size_t)variable] == MX_LOW));
    }
    mx_list_sort_unique(cube);
}
