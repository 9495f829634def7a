/* Replays a trace on the flat system, by evaluation alone: no search, no pass and no monitor.
 * Only the end of a trace to a deadlock needs a solver. */
#ifndef MX_EVIDENCE_REPLAY_H
#define MX_EVIDENCE_REPLAY_H

#include "engine/evidence/finding.h"
#include "engine/model/evaluate.h"
#include "engine/model/flat.h"
#include "engine/model/witness.h"

/* Whether `trace` is a witness for the flat system's query. Any rigid value that the replay needs
 * and the trace lacks is added to it, from `chooser` if that has one. `met_at` gets, for each goal,
 * the first step at which it holds; for a primed goal, the step that its transition starts from. */
mx_finding mx_replay(const mx_flat *flat, mx_trace *trace, mx_oracle chooser, mx_list *met_at,
                     mx_fault *fault);

#endif
