/* Which queries the option `query` selects. */
#ifndef MX_READ_SELECTION_H
#define MX_READ_SELECTION_H

#include "engine/model/script.h"

/* `wanted` is a name, with or without bars, or NULL for every query. */
bool mx_query_is_wanted(const mx_query *query, const char *wanted);

#endif
