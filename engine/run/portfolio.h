/* Which engines run on a query, in what order and with what share of the cores. */
#ifndef MX_RUN_PORTFOLIO_H
#define MX_RUN_PORTFOLIO_H

#include "engine/model/flat.h"
#include "engine/search/engines.h"

#define MX_PORTFOLIO_NAME "auto"

typedef struct {
    const char *engine; /* the name that results carry */
    void (*run)(mx_search *search);
    unsigned share;
    bool solves_branches, counts_rounds; /* as in mx_attempt */
} mx_entrant;

/* A new array of mx_entrant. `engine` is MX_PORTFOLIO_NAME or the name of one. */
GArray *mx_portfolio_choose(const char *engine, mx_flat *const *flats, guint count);

#endif
