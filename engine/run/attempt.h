/* One engine on one query, from the passes to checked evidence. This is all that a worker does. */
#ifndef MX_RUN_ATTEMPT_H
#define MX_RUN_ATTEMPT_H

#include "engine/evidence/finding.h"
#include "engine/model/flat.h"
#include "engine/search/engines.h"

#include <jansson.h>

/* Borrows everything. */
typedef struct {
    mx_flat **flats; /* with several, it looks for a trace of each under the same rigid values */
    uint32_t flat_count;
    void (*run)(mx_search *search);
    bool solves_branches; /* as in mx_search */
    mx_means means;
    bool counts_rounds; /* with fairness: seek a bound on its rounds, not a lasso */
    bool skips_advice;  /* does not look for signs that a result is vacuous */
    int64_t bound;
    int64_t deeds; /* how many to report */
    mx_gauge *gauge;
    const mx_gauge *peers; /* as in mx_search */
    uint32_t peer_count;
    /* Gets, and releases, these messages in this order:
     *
     *   {failed_induction}    any number of times
     *   {deed}                likewise
     *   {claimed}             when a check of evidence begins; null when a guess has failed it
     *   {verdict, ...}        once: with `checked` and a `trace`, `traces` or a `certificate`; or
     *                         "unknown" with `reason`, `detail`, and `rejected` for wrong evidence
     *   {kind, message}       perhaps a warning, if the result had `advice_follows` */
    void (*report)(void *listener, json_t *message);
    void *listener;
} mx_attempt;

void mx_attempt_run(const mx_attempt *attempt);

/* A new `unknown` result. */
json_t *mx_unknown(const char *reason, const char *detail);

/* The only maker of a verdict other than `unknown`. Takes over `evidence`, which goes under `key`.
 */
json_t *mx_judge(mx_finding finding, const mx_fault *fault, const char *verdict, const char *key,
                 json_t *evidence);

/* Raises an `unknown` result's safe depth to that of an earlier one. Either may be NULL. */
void mx_keep_safe_depth(json_t *result, const json_t *earlier);

#endif
