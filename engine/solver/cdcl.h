/* Conflict-driven clause learning within a domain of variables: the core of mx_query_sat.
 *
 * Above level 0 it neither decides nor propagates outside the domain. A model is then only partial,
 * but it extends to a whole one if each clause that reaches outside defines a gate there. */
#ifndef MX_SOLVER_CDCL_H
#define MX_SOLVER_CDCL_H

#include "engine/solver/query_sat.h"

#define MX_ALWAYS UINT32_MAX

typedef struct {
    uint32_t level;
    uint32_t reason;   /* a clause, or 0 */
    uint32_t position; /* in the heap, plus one */
    float activity;
    uint8_t phase, is_seen;
} mx_cdcl_variable;

typedef struct {
    uint32_t count;
    uint8_t *values;  /* by literal */
    mx_list *watches; /* by literal: pairs of a clause and another of its literals */
    mx_cdcl_variable *variables;
    /* By variable. It is in the domain if this is `query` or MX_ALWAYS. */
    uint32_t *domain;
    uint32_t query;
    /* The domain's sources, which decide all its gates: the lasting ones, then the query's. */
    mx_list sources;
    uint32_t next_source;
    /* The last variable. It is assumed to switch on a clause for one query. */
    mx_lit temporary;

    mx_list arena; /* each clause is its length, its glue (0 unless learnt), and its literals */
    mx_list learnts, temporaries;
    uint32_t wasted, learnt_limit;
    mx_list trail, level_starts, heap, learnt, marked;
    uint32_t propagated;
    float bump;
    bool is_contradictory;
    uint32_t *needed; /* by literal: the last query whose refutation used it */
} mx_cdcl;

void mx_cdcl_init(mx_cdcl *cdcl, uint32_t variable_count);
void mx_cdcl_clear(mx_cdcl *cdcl);

/* Undoes the last query, with what it learnt from its temporary clause. */
void mx_cdcl_reset(mx_cdcl *cdcl);
/* After a reset. May reorder and shorten `clause`. */
void mx_cdcl_add(mx_cdcl *cdcl, mx_list *clause);
/* Tells it that a variable has joined the domain. */
void mx_cdcl_admit(mx_cdcl *cdcl, uint32_t variable);
bool mx_cdcl_solve(mx_cdcl *cdcl, const mx_list *assumptions);

#endif
