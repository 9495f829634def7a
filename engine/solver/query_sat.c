#include "engine/solver/query_sat.h"

#include "engine/solver/cdcl.h"

struct mx_query_sat {
    const mx_netlist *netlist;
    mx_cdcl cdcl;
    bool *is_defined; /* by variable: its clauses have been added */
    uint32_t lasting_sources;
    mx_list open, clause, assumptions;
};

mx_query_sat *mx_query_sat_new(const mx_netlist *netlist)
{
    mx_query_sat *sat = g_new0(mx_query_sat, 1);
    sat->netlist = netlist;
    sat->is_defined = g_new0(bool, netlist->count);
    mx_cdcl_init(&sat->cdcl, netlist->count);
    return sat;
}

void mx_query_sat_free(mx_query_sat *sat)
{
    if (!sat)
        return;
    mx_cdcl_clear(&sat->cdcl);
    mx_list_clear(&sat->open);
    mx_list_clear(&sat->clause);
    mx_list_clear(&sat->assumptions);
    g_free(sat->is_defined);
    g_free(sat);
}

static void add_three(mx_query_sat *sat, mx_lit a, mx_lit b, mx_lit c)
{
    sat->clause.count = 0;
    mx_list_append(&sat->clause, (mx_lit[]){a, b, c}, 3);
    mx_cdcl_add(&sat->cdcl, &sat->clause);
}

static void define(mx_query_sat *sat, uint32_t variable)
{
    const mx_lit *in = mx_netlist_begin(sat->netlist, variable),
                 *end = mx_netlist_end(sat->netlist, variable);
    mx_lit gate = 2 * variable;
    sat->is_defined[variable] = true;
    if (sat->netlist->is_choice.items[variable]) {
        for (mx_lit sign = 0; sign < 2; sign++) {
            add_three(sat, in[0] ^ 1, in[1] ^ 1 ^ sign, gate ^ sign);
            add_three(sat, in[0], in[2] ^ 1 ^ sign, gate ^ sign);
        }
        return;
    }
    for (const mx_lit *operand = in; operand < end; operand++)
        add_three(sat, gate ^ 1, *operand, MX_LOW);
    sat->clause.count = 0;
    for (const mx_lit *operand = in; operand < end; operand++)
        mx_list_push(&sat->clause, *operand ^ 1);
    mx_list_push(&sat->clause, gate);
    mx_cdcl_add(&sat->cdcl, &sat->clause);
}

/* Takes the cones of `lits` into the domain, for one query or for MX_ALWAYS. */
static void widen(mx_query_sat *sat, const mx_lit *lits, uint32_t count, uint32_t until)
{
    uint32_t *domain = sat->cdcl.domain;
    for (const mx_lit *at = lits, *end = lits + count;;) {
        for (; at < end; at++) {
            if (domain[*at >> 1] < until) {
                domain[*at >> 1] = until;
                mx_list_push(&sat->open, *at >> 1);
            }
        }
        if (sat->open.count == 0)
            return;
        uint32_t variable = mx_list_pop(&sat->open);
        mx_cdcl_admit(&sat->cdcl, variable);
        if (variable <= sat->netlist->source_count)
            mx_list_push(&sat->cdcl.sources, variable);
        else if (!sat->is_defined[variable])
            define(sat, variable);
        at = mx_netlist_begin(sat->netlist, variable);
        end = mx_netlist_end(sat->netlist, variable);
    }
}

static void end_query(mx_query_sat *sat)
{
    mx_cdcl_reset(&sat->cdcl);
    sat->cdcl.sources.count = sat->lasting_sources;
}

void mx_query_sat_add(mx_query_sat *sat, const mx_lit *clause, uint32_t count)
{
    end_query(sat);
    if (count)
        widen(sat, clause, count, MX_ALWAYS);
    sat->lasting_sources = sat->cdcl.sources.count;
    sat->clause.count = 0;
    mx_list_append(&sat->clause, clause, count);
    mx_cdcl_add(&sat->cdcl, &sat->clause);
}

bool mx_query_sat_solve(mx_query_sat *sat, const mx_list *assumptions, const mx_list *excluded)
{
    end_query(sat);
    sat->cdcl.query++;
    sat->assumptions.count = 0;
    if (assumptions->count)
        widen(sat, assumptions->items, assumptions->count, sat->cdcl.query);
    if (excluded) {
        if (excluded->count)
            widen(sat, excluded->items, excluded->count, sat->cdcl.query);
        sat->clause.count = 0;
        for (uint32_t i = 0; i < excluded->count; i++)
            mx_list_push(&sat->clause, excluded->items[i] ^ 1);
        mx_list_push(&sat->clause, sat->cdcl.temporary ^ 1);
        mx_cdcl_add(&sat->cdcl, &sat->clause);
        mx_list_push(&sat->assumptions, sat->cdcl.temporary);
    }
    mx_list_append(&sat->assumptions, assumptions->items, assumptions->count);
    return mx_cdcl_solve(&sat->cdcl, &sat->assumptions);
}

const uint8_t *mx_query_sat_values(const mx_query_sat *sat)
{
    return sat->cdcl.values;
}

bool mx_query_sat_needed(const mx_query_sat *sat, mx_lit assumption)
{
    return sat->cdcl.needed[assumption] == sat->cdcl.query;
}
