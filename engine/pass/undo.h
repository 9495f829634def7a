/* Carries evidence about a reduced problem back to the system that it came from.
 *
 * No pass changes what an input means or how a latch starts, so a trace comes back by running the
 * first problem on the same choices. A pass that relies on a fact about reachable states records
 * it, and an invariant comes back by conjoining the facts. */
#ifndef MX_PASS_UNDO_H
#define MX_PASS_UNDO_H

#include "engine/model/evaluate.h"
#include "engine/model/witness.h"
#include "engine/pass/problem.h"

/* All zeros is the empty record. */
typedef struct {
    mx_list variables;  /* of the system */
    mx_problem whole;   /* as extracted, before anything was dropped */
    mx_map definitions; /* from each variable that was inlined to a term over those of `whole` */
    mx_list facts;      /* each inductive, given those before it */
    mx_list traps;      /* pairs: a formula, and how many facts came before it */
} mx_undo;

void mx_undo_clear(mx_undo *undo);

/* Fills the empty `trace`. `choices` has as many states: the latches' values in the first, and the
 * inputs' in each; those that it lacks do not matter. `chooser` gives the values of declared
 * functions. False if a value cannot be computed. */
bool mx_undo_trace(const mx_undo *undo, const mx_trace *choices, mx_oracle chooser,
                   mx_oracle inexact, mx_trace *trace);

/* Records that steps into `trap` were cut. The facts that follow hold only outside it. */
void mx_undo_add_trap(mx_undo *undo, mx_term trap);

mx_term mx_undo_invariant(const mx_undo *undo, mx_term invariant);

#endif
