/* What a check of evidence comes to. Short of MX_VALID, the check's fault says why. */
#ifndef MX_EVIDENCE_FINDING_H
#define MX_EVIDENCE_FINDING_H

#include "engine/model/fault.h"

typedef enum { MX_VALID, MX_INVALID, MX_UNCHECKED } mx_finding;

#endif
