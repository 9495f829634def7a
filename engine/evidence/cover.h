/* Shows that guarded commands cover a relation: they can do whatever it does, in any number of
 * steps. */
#ifndef MX_EVIDENCE_COVER_H
#define MX_EVIDENCE_COVER_H

#include "engine/model/guarded.h"

/* `relation` leads from the system's variables to the terms in `arrivals`. `actions` has for each
 * command the variable of the relation that is said to fire it, or is empty. */
bool mx_commands_cover(const mx_guarded *system, mx_term relation, const mx_list *arrivals,
                       const mx_list *actions);

#endif
