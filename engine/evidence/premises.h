/* The premises of one proof obligation, about a row of states.
 *
 * A nonlinear premise that is not needed can still stall a solver. So with nonlinear arithmetic a
 * question goes first to the linear premises alone, then to those about the last few states. What
 * some of the premises rule out, all of them do; any other answer comes from all of them. */
#ifndef MX_EVIDENCE_PREMISES_H
#define MX_EVIDENCE_PREMISES_H

#include "engine/solver/smt.h"

/* Borrows the terms and the context. */
typedef struct {
    mx_terms *terms;
    mx_context *context;
    unsigned features;
    mx_smt *all;
    /* The rest is used only with nonlinear arithmetic. */
    mx_smt *linear;
    mx_list dated;     /* pairs: a premise, and the first state that it speaks of */
    mx_map seen, kind; /* of terms, to tell the linear ones */
} mx_premises;

void mx_premises_init(mx_premises *given, mx_context *context, mx_terms *terms, unsigned features);
void mx_premises_clear(mx_premises *given);

void mx_premises_add(mx_premises *given, mx_term premise, uint32_t first_state);

/* Whether `formula`, about `state`, can hold together with the premises. */
mx_answer mx_premises_allow(mx_premises *given, mx_term formula, uint32_t state);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_premises, mx_premises_clear)

#endif
