/* A spot check of bit-blasting. Bit-level engines and the check of their certificates share the
 * blaster, so a fault in it could fool both; this holds it against the evaluator. */
#ifndef MX_SOLVER_AUDIT_H
#define MX_SOLVER_AUDIT_H

#include "engine/solver/blast.h"

/* Whether, on some seeded random values of the variables, the gates of every term blasted so far
 * compute that term's value. */
bool mx_audit_blaster(const mx_blaster *blaster);

#endif
