/* Next-state extraction: from a system of relations to a problem of functions. */
#ifndef MX_PASS_EXTRACT_H
#define MX_PASS_EXTRACT_H

#include "engine/model/safety.h"
#include "engine/pass/undo.h"

/* Fills `problem`, and starts the empty `undo`. The caller clears both. See branches.h for
 * `solves_branches`. */
void mx_extract_problem(const mx_safety *safety, bool solves_branches, mx_problem *problem,
                        mx_undo *undo);

#endif
