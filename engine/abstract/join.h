/* One certificate for the submitted system, from those of the two models of models.h. */
#ifndef MX_ABSTRACT_JOIN_H
#define MX_ABSTRACT_JOIN_H

#include "engine/model/flat.h"

#include <jansson.h>

/* Whether a certificate can be a part. A set of states is no formula, and the states of a simple
 * path may differ in monitors that the bounds model lacks. */
bool mx_can_join(const json_t *certificate, bool is_of_bounds);

/* A new certificate, not yet checked, for `flat`, whose bands have been applied. `of_bounds` may
 * be NULL, for bands that need no other invariant. It is not used if they are assumed. */
json_t *mx_join_certificates(const mx_flat *flat, const json_t *of_bounds,
                             const json_t *of_abstraction);

#endif
