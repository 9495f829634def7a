/* Where the parts of a formula stand in the source. Terms keep no positions, so this lays the
 * formula's text beside its term. */
#ifndef MX_ABSTRACT_PLACES_H
#define MX_ABSTRACT_PLACES_H

#include "engine/read/task.h"

/* Maps the terms under the connectives of a system's formula to their offsets. It leaves out those
 * whose text it cannot tell, such as the parts of a defined function. */
void mx_find_places(const mx_task *task, mx_formula formula, mx_map *offsets);

#endif
