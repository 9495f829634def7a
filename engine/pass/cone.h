/* Cone of influence: drops the latches and inputs that cannot affect the answer. Every constraint
 * counts as a root, since an unrelated one can still block a step. What goes is total functions
 * alone, so there is nothing to undo. */
#ifndef MX_PASS_CONE_H
#define MX_PASS_CONE_H

#include "engine/pass/problem.h"

void mx_cone_reduce(mx_problem *problem);

#endif
