/* Checks a certificate on the system as submitted, with solvers of its own. */
#ifndef MX_EVIDENCE_CERTIFY_H
#define MX_EVIDENCE_CERTIFY_H

#include "engine/evidence/finding.h"
#include "engine/model/safety.h"
#include "engine/model/witness.h"

/* The fault names the obligation that fails: "goal", "base" or "step". */
mx_finding mx_certify(const mx_safety *safety, mx_certificate certificate, mx_fault *fault);

#endif
