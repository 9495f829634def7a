/* An engine's steps as the fields of `explain` events, for someone who is learning the algorithm.
 */
#ifndef MX_RUN_EXPLAIN_H
#define MX_RUN_EXPLAIN_H

#include "engine/search/search.h"

#include <jansson.h>

/* Each returns a new object with a `kind` and a `message`. */
json_t *mx_explain_deed(const mx_flat *flat, mx_deed deed);
json_t *mx_explain_truncation(void);

#endif
