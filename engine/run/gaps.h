/* Traces that leave values out, as the reference tools leave out the locals of subsystems. */
#ifndef MX_RUN_GAPS_H
#define MX_RUN_GAPS_H

#include "engine/evidence/finding.h"
#include "engine/read/claim.h"

/* How many values of variables, declared constants and declared functions the trace lacks. */
size_t mx_gaps_count(const mx_claim *claim);

/* As mx_replay, after a solver has proposed the missing values. The solver decides nothing but
 * that there are none. */
mx_finding mx_gaps_replay(mx_claim *claim, mx_list *met_at, mx_fault *fault);

#endif
