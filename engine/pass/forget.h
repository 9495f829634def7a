/* A problem without its large arrays: each read of one gives any value. That only adds runs, so an
 * invariant of the result holds in the problem, while a trace may not be real. */
#ifndef MX_PASS_FORGET_H
#define MX_PASS_FORGET_H

#include "engine/pass/problem.h"

/* The caller clears `forgetful`. It has the problem's other variables, and new inputs. */
void mx_forget_arrays(const mx_problem *problem, mx_problem *forgetful);

#endif
