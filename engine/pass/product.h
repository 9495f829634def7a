/* Several queries as one, to find values of the rigid symbols under which all are reachable. */
#ifndef MX_PASS_PRODUCT_H
#define MX_PASS_PRODUCT_H

#include "engine/model/evaluate.h"
#include "engine/model/safety.h"

/* Fills `product`, which the caller clears: a copy of each part, side by side. */
void mx_product_init(mx_safety *product, const mx_safety *parts, uint32_t count);

/* Fills the empty `trace` with the run of part `which` up to its goal. False if a goal cannot be
 * evaluated. `evaluator` has the rigid values of the whole run. */
bool mx_product_split(const mx_safety *product, const mx_safety *parts, uint32_t which,
                      const mx_trace *whole, mx_evaluator *evaluator, mx_trace *trace);

#endif
