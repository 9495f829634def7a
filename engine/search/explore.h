/* Lists a system's states one by one, for a person to step through. It proves nothing. */
#ifndef MX_SEARCH_EXPLORE_H
#define MX_SEARCH_EXPLORE_H

#include "engine/model/flat.h"
#include "engine/solver/smt.h"

/* A state, with the rigid values that it was reached under. It owns its maps. */
typedef struct {
    mx_map values, rigid;
} mx_position;

void mx_position_free(mx_position *position);

/* Borrows everything. */
typedef struct {
    const mx_flat *flat;
    mx_context *context;
    const mx_map *chosen; /* values that the new state must have; or NULL */
    mx_oracle functions;  /* gives the values of applications that are settled already */
} mx_explorer;

/* Adds to `found`, which comes to own them, up to `limit` successors of `from`, or initial states
 * if that is NULL. True if there are no others. */
bool mx_explore(const mx_explorer *explorer, const mx_position *from, uint32_t limit,
                GPtrArray *found);

#endif
