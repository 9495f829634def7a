/* k-induction that starts from the bounds of interval analysis. */
#ifndef MX_SEARCH_RANGED_H
#define MX_SEARCH_RANGED_H

#include "engine/search/search.h"

/* As mx_run_kind_step. */
void mx_run_ranged_kind(mx_search *search);

#endif
