/* Where a trace of the abstract model parts from the submitted system. It runs a solver. */
#ifndef MX_ABSTRACT_SPURIOUS_H
#define MX_ABSTRACT_SPURIOUS_H

#include "engine/model/flat.h"
#include "engine/read/task.h"

#include <jansson.h>

/* A new {step}: the first state of the result's trace that no real run has after those before it,
 * with the place of the attribute that forbids it. A step past the last state is the one that
 * closes the loop, or leads to the successor. NULL if none was found. */
json_t *mx_find_impossible_step(mx_task *task, const mx_flat *abstract, const json_t *result);

#endif
