/* One piece of work that needs a solver, in a worker of its own and against a deadline. */
#ifndef MX_RUN_ERRAND_H
#define MX_RUN_ERRAND_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Returns a new object, or NULL. */
typedef json_t *mx_errand(const void *context);

/* What `errand` returns. NULL also if its worker dies, or is still at work at the deadline, which
 * sets `*was_cut_short`. */
json_t *mx_errand_run(mx_errand *errand, const void *context, int64_t deadline,
                      bool *was_cut_short);

#endif
