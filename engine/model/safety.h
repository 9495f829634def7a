/* A query as a system with one goal state: the flat system, and the monitors that the query calls
 * for. Engines start from it and certificates speak of it. It is built from the query alone, so a
 * certificate may mention a monitor but has no say in what the monitor means. */
#ifndef MX_MODEL_SAFETY_H
#define MX_MODEL_SAFETY_H

#include "engine/model/flat.h"
#include "engine/model/witness.h"

enum { MX_MAX_ROUNDS = 1 << 12 };

typedef struct {
    mx_terms *terms;   /* borrowed */
    mx_list variables; /* the flat system's, then the monitors */
    mx_term init;      /* binds the first state */
    mx_term inv;       /* binds every state */
    mx_term trans;     /* binds every transition */
    mx_term goal;      /* has no primes */
    /* With infinitely many states a fair run need not loop, so no lasso proves nothing. */
    bool proofs_count;
    uint32_t rounds;      /* that the goal asks for; a trace to it then shows nothing */
    mx_term loop_started; /* the monitor, if the goal is a lasso */
    mx_list successor;    /* the monitors, under strict semantics */
} mx_safety;

/* Adds the monitors' names to `flat`. The caller releases `safety` with mx_safety_clear. `rounds`
 * matters only with fairness: the goal is that many rounds of it, or with 0 a fair lasso. */
void mx_safety_init(mx_safety *safety, mx_flat *flat, uint32_t rounds);
void mx_safety_clear(mx_safety *safety);

/* Gives a trace to the goal the loop or the successor that its monitors describe. */
void mx_safety_shape_trace(const mx_safety *safety, const mx_flat *flat, mx_trace *trace);

bool mx_flat_is_finite(const mx_flat *flat);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_safety, mx_safety_clear)

#endif
