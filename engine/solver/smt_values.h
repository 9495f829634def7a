/* The values in a solver's reply, as the model's terms. */
#ifndef MX_SOLVER_SMT_VALUES_H
#define MX_SOLVER_SMT_VALUES_H

#include "engine/solver/dialogue.h"
#include "engine/solver/portable.h"

/* The elements of declared sorts that a solver has named. */
typedef struct {
    GHashTable *by_name; /* in its current model; it owns the names */
    uint32_t count;      /* in all its models */
} mx_elements;

/* The normal form of the value of `sort` at `at` in the reply, or MX_NO_TERM if none stands there.
 * `asked` is the copy whose value it is. A new element gets a copy, so that the solver can be asked
 * about it. */
mx_term mx_reply_value(const mx_dialogue *dialogue, uint32_t at, const mx_sort *sort, mx_term asked,
                       mx_portable *portable, mx_elements *elements);

#endif
