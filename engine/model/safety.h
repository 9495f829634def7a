/* A query as a system with one goal state: the flat system, and the monitors that the query calls
 * for. Engines start from it and certificates speak of it. It is built from the query alone, so a
 * certificate may mention a monitor but has no say in what the monitor means. */
#ifndef MX_MODEL_SAFETY_H
#define MX_MODEL_SAFETY_H

#include "engine/model/flat.h"

typedef struct {
    mx_terms *terms;   /* borrowed */
    mx_list variables; /* the flat system's, then the monitors */
    mx_term init;      /* binds the first state */
    mx_term inv;       /* binds every state */
    mx_term trans;     /* binds every transition */
    mx_term goal;      /* has no primes */
} mx_safety;

/* Adds the monitors' names to `flat`. The caller releases `safety` with mx_safety_clear. */
void mx_safety_init(mx_safety *safety, mx_flat *flat);
void mx_safety_clear(mx_safety *safety);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_safety, mx_safety_clear)

#endif
