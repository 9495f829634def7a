/* The parts of a result's `abstraction`. Each function returns new JSON. */
#ifndef MX_ABSTRACT_ACCOUNT_H
#define MX_ABSTRACT_ACCOUNT_H

#include "engine/abstract/removal.h"

#include <jansson.h>

/* {instance, attribute, line, column}. */
json_t *mx_account_for_place(const mx_task *task, const mx_flat *flat, mx_removal part,
                             mx_place *place);

/* {assumes, variables, removed}, for an abstract model and its array of mx_removal. */
json_t *mx_account_for_model(const mx_task *task, const mx_flat *flat, const GArray *removed);

/* {variable, kind, step, trace}, for a result of the bounds model `flat`. NULL if its trace cannot
 * be evaluated. */
json_t *mx_account_for_violation(mx_task *task, const mx_flat *flat, const json_t *result);

#endif
