/* Checks a proof by a set of states on the system as submitted. */
#ifndef MX_EVIDENCE_EXHAUSTIVE_H
#define MX_EVIDENCE_EXHAUSTIVE_H

#include "engine/evidence/finding.h"
#include "engine/model/safety.h"
#include "engine/solver/exhaustion.h"

mx_finding mx_certify_exhaustion(const mx_safety *safety, const mx_exhaustion *proof,
                                 unsigned threads, mx_fault *fault);

#endif
