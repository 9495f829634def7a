/* Bounded model checking, a depth at a time, for the engines that need a base case or a trace. */
#ifndef MX_SEARCH_BMC_H
#define MX_SEARCH_BMC_H

#include "engine/search/unrolling.h"

/* All zeros, with `search` set, is one that has searched nothing. */
typedef struct {
    mx_search *search; /* borrowed */
    mx_unrolling *path;
    uint32_t length; /* depths below this have no trace */
} mx_bmc;

/* Searches the next `count` depths in one query. False if that concluded the search. */
bool mx_bmc_deepen(mx_bmc *bmc, uint32_t count);
void mx_bmc_clear(mx_bmc *bmc);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_bmc, mx_bmc_clear)

#endif
