/* Looks for the slips that make a proof say less than its author thinks: a system that cannot
 * start, assumptions that cannot hold, runs that all stop. It spends only milliseconds, so finding
 * nothing shows nothing. */
#ifndef MX_SEARCH_VACUITY_H
#define MX_SEARCH_VACUITY_H

#include "engine/search/search.h"

/* The kind of a warning about `flat`, which `search` was prepared from, or NULL. With a kind, the
 * caller frees `*message`. */
const char *mx_find_vacuity(mx_search *search, const mx_flat *flat, char **message);

#endif
