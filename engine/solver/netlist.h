/* Part of an and-inverter graph as numbered variables with definitions, for mx_query_sat. A literal
 * is twice a variable, plus one if negated. Variable 0 is false, the graph's first `source_count`
 * nodes keep their numbers, and a gate's number is above its operands'. */
#ifndef MX_SOLVER_NETLIST_H
#define MX_SOLVER_NETLIST_H

#include "engine/solver/aig.h"

typedef struct {
    uint32_t count, source_count;
    mx_list first;     /* by variable, and one more: where its operands start */
    mx_list operands;  /* of a conjunction, or the three of a choice */
    mx_list is_choice; /* by variable */
} mx_netlist;

/* Covers the cones of `roots`, and changes each into the netlist's literal. */
void mx_netlist_init(mx_netlist *netlist, const mx_aig *aig, uint32_t source_count, mx_list *roots);
void mx_netlist_clear(mx_netlist *netlist);

static inline const mx_lit *mx_netlist_begin(const mx_netlist *netlist, uint32_t variable)
{
    return netlist->operands.items + netlist->first.items[variable];
}

static inline const mx_lit *mx_netlist_end(const mx_netlist *netlist, uint32_t variable)
{
    return netlist->operands.items + netlist->first.items[variable + 1];
}

#endif
