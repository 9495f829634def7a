/* Takes out of a flat system the part that computes its banded variables.
 *
 * Formulas are only dropped or weakened, so whatever is chosen here, every run of the system is a
 * run of what is left. The choice decides how much an abstraction shows, not whether it is sound.
 */
#ifndef MX_ABSTRACT_REMOVAL_H
#define MX_ABSTRACT_REMOVAL_H

#include "engine/model/flat.h"
#include "engine/read/task.h"

typedef struct {
    uint32_t scope;
    mx_attribute attribute;
    uint32_t offset;
    mx_term formula; /* MX_NO_TERM if the whole attribute went with its instance */
} mx_removal;

/* Returns a new array of mx_removal. */
GArray *mx_remove_definitions(const mx_task *task, mx_flat *flat);

#endif
