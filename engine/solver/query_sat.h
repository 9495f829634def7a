/* A SAT solver for IC3's great numbers of small queries on one netlist. A general solver assigns
 * every variable for each answer; this one looks only at the cones of the query and of the clauses
 * it was given. The idea is GipSAT's (Su, Yang, Ci and others, "Deeply Optimizing the SAT Solver
 * for the IC3 Algorithm"). Its answers reach no user unchecked. */
#ifndef MX_SOLVER_QUERY_SAT_H
#define MX_SOLVER_QUERY_SAT_H

#include "engine/solver/netlist.h"

typedef struct mx_query_sat mx_query_sat;

enum { MX_UNSET = 2 }; /* beside MX_LOW and MX_HIGH */

/* Borrows the netlist. */
mx_query_sat *mx_query_sat_new(const mx_netlist *netlist);
void mx_query_sat_free(mx_query_sat *sat);

void mx_query_sat_add(mx_query_sat *sat, const mx_lit *clause, uint32_t count);

/* Whether `assumptions` can all hold while not all of `excluded`, if that is given, do. */
bool mx_query_sat_solve(mx_query_sat *sat, const mx_list *assumptions, const mx_list *excluded);

/* These last until the next clause or query. */

/* After a model, the value of each literal; every one in the cones has a value. */
const uint8_t *mx_query_sat_values(const mx_query_sat *sat);
/* After no model: whether this assumption was needed. */
bool mx_query_sat_needed(const mx_query_sat *sat, mx_lit assumption);

#endif
