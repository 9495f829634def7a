/* Any engine, on the problem with time reversed. */
#ifndef MX_SEARCH_REVERSED_H
#define MX_SEARCH_REVERSED_H

#include "engine/search/search.h"

/* Concludes the search with what `run` makes of the reversed problem. A proof carries back only if
 * its k is 1. */
void mx_search_reversed(mx_search *search, void (*run)(mx_search *search));

#endif
