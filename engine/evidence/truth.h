/* The truth of a temporal formula along a trace, by evaluation alone: there is no tableau here. */
#ifndef MX_EVIDENCE_TRUTH_H
#define MX_EVIDENCE_TRUTH_H

#include "engine/model/ltl.h"
#include "engine/model/witness.h"

/* `truths` has a 0 or 1 for each part of the formula in each state, at `count` * step + part. Given
 * those of the atoms, this fills in the rest; in a loop, as they are on the first pass. A trace
 * without a loop has no future but its own states, so it can only refute an invariant. */
void mx_truth_along(const mx_ltl *formula, const mx_trace *trace, mx_list *truths);

#endif
