/* The value of a term, given values for its variables. It shares no code with any solver. */
#ifndef MX_MODEL_EVALUATE_H
#define MX_MODEL_EVALUATE_H

#include "engine/model/term.h"

/* Gives the value of one operator on values, or MX_NO_TERM. */
typedef struct {
    mx_term (*value_of)(void *context, mx_term ground);
    void *context;
} mx_oracle;

typedef struct {
    mx_terms *terms;
    /* What is the same all along a trace, by term: declared constants, and the applications to
     * values of declared functions, of division by zero and of selectors of another constructor.
     * One that is missing is added. Borrowed. */
    mx_map *rigid;
    /* Chooses the value to add; without it, or if it has none, that is the sort's default. */
    mx_oracle chooser;
    /* Computes with inexact values, such as algebraic numbers. Optional. */
    mx_oracle inexact;
    /* The caller puts in the variables' values; it also serves as the memo. Owned. */
    mx_map values;
} mx_evaluator;

void mx_evaluator_clear(mx_evaluator *evaluator);

/* MX_NO_TERM if a variable has no value, or an inexact value cannot be handled. */
mx_term mx_evaluate(mx_evaluator *evaluator, mx_term term);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_evaluator, mx_evaluator_clear)

#endif
