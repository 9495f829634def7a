/* A SAT solver over the literals of a growing and-inverter graph. Gates become clauses when first
 * needed; multiplexers, exclusive ors and wide conjunctions become one variable each. */
#ifndef MX_SOLVER_CNF_H
#define MX_SOLVER_CNF_H

#include "engine/model/map.h"
#include "engine/solver/aig.h"
#include "engine/solver/sat.h"

/* Borrows the graph. */
typedef struct {
    const mx_aig *aig;
    mx_sat *sat;
    mx_list variable_of; /* by node; 0 until it is encoded */
    int variable_count;
    mx_map evaluated; /* from a node to 1 + its value in the last model */
} mx_cnf;

void mx_cnf_init(mx_cnf *cnf, const mx_aig *aig);
void mx_cnf_clear(mx_cnf *cnf);

/* The solver's literal for `lit`. */
int mx_cnf_encode(mx_cnf *cnf, mx_lit lit);
void mx_cnf_require(mx_cnf *cnf, mx_lit lit);
mx_answer mx_cnf_solve(mx_cnf *cnf, const mx_lit *assumptions, uint32_t count);

/* The value in the last model. A node that was never encoded counts as false, which is right only
 * for a source. */
bool mx_cnf_value(const mx_cnf *cnf, mx_lit lit);

/* The same for any literal, computing the gates that were never encoded. */
bool mx_cnf_evaluate(mx_cnf *cnf, mx_lit lit);

/* Replaces `operands` with the literals whose conjunction is the gate `node`. It looks through
 * gates that nothing else uses and that have no entry in `stops`, a list by node. */
void mx_cnf_operands(const mx_aig *aig, uint32_t node, const mx_list *stops, mx_list *operands);

#endif
