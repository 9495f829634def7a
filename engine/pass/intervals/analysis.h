/* Interval analysis: bounds on the latches of a problem that together are inductive. */
#ifndef MX_PASS_INTERVALS_ANALYSIS_H
#define MX_PASS_INTERVALS_ANALYSIS_H

#include "engine/pass/problem.h"

/* Bounds on a term in every reachable state. An end is a value, or MX_NO_TERM if it is open or the
 * sort's own. */
typedef struct {
    mx_term term, low, high;
} mx_range;

/* Returns the invariant: MX_TRUE if it found none within `effort`, a count of terms visited, and
 * MX_FALSE if there is no initial state. Otherwise it also fills in the ends of each of `wanted`,
 * whose terms are numbers over the problem's variables. */
mx_term mx_analyse_intervals(const mx_problem *problem, int64_t effort, mx_range *wanted,
                             uint32_t wanted_count);

#endif
