/* The little rewriting that the check of a set of states does for itself, so as to trust no pass.
 */
#ifndef MX_EVIDENCE_REDUCE_H
#define MX_EVIDENCE_REDUCE_H

#include "engine/model/term.h"
#include "engine/solver/sat.h"

/* `term` on other operands, less what Boolean constants among them decide. */
mx_term mx_reduce_node(mx_terms *terms, mx_term term, const mx_term *args);
/* Replaces terms as `replacements`, which is also the memo, says. */
mx_term mx_reduce(mx_terms *terms, mx_term root, mx_map *replacements);

/* Applies the equations among the conjuncts of the first of `roots` to all of them, replacing no
 * variable of `kept`. Wherever that formula held, each root keeps its value. */
void mx_reduce_by_equations(mx_terms *terms, mx_list *roots, const mx_list *kept);

/* MX_UNSAT if `count` formulas cannot hold together. */
mx_answer mx_reduce_and_solve(mx_terms *terms, const mx_term *formulas, uint32_t count);

#endif
