/* Time reversal: a system that starts at a problem's goal, undoes its steps, and has its start for
 * a goal. Some translations write a protocol backwards, and this gives the protocol back. */
#ifndef MX_PASS_REVERSE_H
#define MX_PASS_REVERSE_H

#include "engine/model/safety.h"
#include "engine/pass/problem.h"

typedef struct {
    const mx_problem *problem; /* borrowed */
    mx_safety safety;          /* the reversed system */
    /* It leaves out the first state unless `settled` is true, and all those in the `trap`. */
    mx_term settled, trap;
    mx_map fixed;  /* from the latches of those two to their values in between */
    mx_map copied; /* from an input to the latch that takes its value */
} mx_reversal;

/* False if the goal has inputs that cannot be removed. Either way the caller clears it. */
bool mx_reverse(const mx_problem *problem, mx_reversal *reversal);
void mx_reversal_clear(mx_reversal *reversal);

/* From a trace of the reversed system, fills the empty `choices` as mx_undo_trace takes them, but
 * for the inputs of the last state. `last` gets that state's latches. */
void mx_reversal_trace(const mx_reversal *reversal, const mx_trace *trace, mx_trace *choices,
                       mx_map *last);

/* The problem's invariant, from an inductive one of the reversed system. */
mx_term mx_reversal_invariant(const mx_reversal *reversal, mx_term invariant);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_reversal, mx_reversal_clear)

#endif
