/* The one problem that every engine solves: can a state that meets `goal` be reached?
 *
 * A state gives a value to each latch and each input. Inputs are free in every state, and each
 * latch takes the value that its `next` had in the state before. No formula here has a prime. */
#ifndef MX_PASS_PROBLEM_H
#define MX_PASS_PROBLEM_H

#include "engine/model/term.h"

typedef struct {
    mx_terms *terms; /* borrowed */
    mx_list latches; /* a declared constant is a latch that is its own `next` */
    mx_list inputs;
    mx_map next;        /* from each latch to a term over latches and inputs */
    mx_map initial;     /* from a latch to a term without symbols, where it has one */
    mx_term init;       /* what else binds the first state; over latches alone */
    mx_term constraint; /* binds every state */
    mx_term step;       /* binds every state that is left, and so not the last */
    mx_term goal;
} mx_problem;

void mx_problem_copy(mx_problem *copy, const mx_problem *problem);
void mx_problem_clear(mx_problem *problem);

/* All that binds the first state, `initial` included. */
mx_term mx_problem_start(const mx_problem *problem);
unsigned mx_problem_features(const mx_problem *problem);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_problem, mx_problem_clear)

#endif
