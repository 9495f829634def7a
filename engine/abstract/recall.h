/* Workers report evidence as JSON. This reads it back as terms, the way `verify` would. */
#ifndef MX_ABSTRACT_RECALL_H
#define MX_ABSTRACT_RECALL_H

#include "engine/read/claim.h"

#include <jansson.h>

/* Borrows the claim, and returns a new object or NULL. */
typedef json_t *mx_claim_use(mx_claim *claim, const void *context);

/* What `use` makes of a result's `trace` or `certificate`, as a claim about the submitted system
 * under the query, semantics and bands of `flat`. NULL if the evidence cannot be read. */
json_t *mx_recall(mx_task *task, const mx_flat *flat, const json_t *result, mx_claim_use *use,
                  const void *context);

#endif
