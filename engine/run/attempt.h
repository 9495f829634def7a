/* One engine on one query, from the passes to checked evidence. This is all that a worker does. */
#ifndef MX_RUN_ATTEMPT_H
#define MX_RUN_ATTEMPT_H

#include "engine/model/flat.h"
#include "engine/search/engines.h"

#include <jansson.h>

/* Borrows everything. */
typedef struct {
    mx_flat *flat;
    void (*run)(mx_search *search);
    int64_t bound;
    mx_gauge *gauge;
    /* Gets, and releases, {claimed} when a check of evidence begins, and last of all a result:
     * {verdict, checked, trace or certificate} or {verdict: "unknown", reason, detail}. That has
     * `rejected` if the evidence was wrong. */
    void (*report)(void *listener, json_t *message);
    void *listener;
} mx_attempt;

void mx_attempt_run(const mx_attempt *attempt);

/* A new `unknown` result. */
json_t *mx_unknown(const char *reason, const char *detail);

#endif
