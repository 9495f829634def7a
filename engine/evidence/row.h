/* The states that a certificate speaks of, made by plain substitution into the system as
 * submitted. */
#ifndef MX_EVIDENCE_ROW_H
#define MX_EVIDENCE_ROW_H

#include "engine/model/safety.h"
#include "engine/model/witness.h"

/* The system's and the certificate's formulas in one state of a row. */
typedef struct {
    mx_term inv, invariant;
    mx_term trans; /* to the state after it; MX_NO_TERM in the last */
} mx_row_state;

/* A row of k + 1 states, whose first is the system's own variables. It owns its lists. */
typedef struct {
    const mx_safety *safety; /* borrowed */
    uint32_t k;
    mx_row_state *states;
    mx_list variables; /* state by state */
} mx_row;

void mx_row_init(mx_row *row, const mx_safety *safety, mx_certificate certificate);
void mx_row_clear(mx_row *row);

/* That two states differ in some variable or monitor. */
mx_term mx_row_differ(const mx_row *row, uint32_t a, uint32_t b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_row, mx_row_clear)

#endif
