/* The second pass over a set of states: it holds the start, misses the target, and no command
 * leaves it. */
#ifndef MX_EVIDENCE_CLOSURE_H
#define MX_EVIDENCE_CLOSURE_H

#include "engine/evidence/finding.h"
#include "engine/solver/exhaustion.h"

/* It compiles the commands for itself. */
mx_finding mx_check_closure(const mx_exhaustion *proof, unsigned threads, mx_fault *fault);

#endif
