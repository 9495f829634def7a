/* The end of a trace to a deadlock. That no successor exists is the one fact about a trace that
 * evaluation cannot show, so a fresh solver does. */
#ifndef MX_EVIDENCE_STUCK_H
#define MX_EVIDENCE_STUCK_H

#include "engine/evidence/finding.h"
#include "engine/model/evaluate.h"
#include "engine/model/flat.h"
#include "engine/model/witness.h"

/* Whether the last state of a trace that has been replayed has no successor. The declared constants
 * that the trace lacks are added to it. */
mx_finding mx_check_stuck(const mx_flat *flat, mx_trace *trace, mx_oracle chooser, mx_fault *fault);

#endif
