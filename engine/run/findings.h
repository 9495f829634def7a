/* What the stages of a study have found, and the one result that they add up to. */
#ifndef MX_RUN_FINDINGS_H
#define MX_RUN_FINDINGS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MX_STAGE_ABSTRACT,   /* the query on the abstract model */
    MX_STAGE_SHORTER,    /* the same, for a shorter trace than it gave */
    MX_STAGE_CONCRETE,   /* a real trace of that length, or up to the job's bound */
    MX_STAGE_IMPOSSIBLE, /* the step at which the abstract trace stops being real */
    MX_STAGE_SHORTCUT,   /* the last two stages in one, if the bounds are inductive as given */
    MX_STAGE_BOUNDS,     /* a real run that breaks a bound */
    MX_STAGE_JOIN,       /* the check of one certificate on the submitted model */
    MX_STAGE_COUNT,
} mx_stage;

/* Owns its JSON. */
typedef struct {
    bool are_assumed;
    json_t *model;              /* see mx_account_for_model */
    json_t *of[MX_STAGE_COUNT]; /* NULL until the stage has given something */
    json_t *violation;          /* see mx_account_for_violation */
} mx_findings;

void mx_findings_clear(mx_findings *found);

bool mx_findings_say(const mx_findings *found, mx_stage stage, const char *verdict);
/* The result with the shortest abstract trace, or NULL. */
const json_t *mx_findings_counterexample(const mx_findings *found);
/* The transitions in that trace. */
int64_t mx_findings_length(const mx_findings *found);
/* Whether no real trace is that short. */
bool mx_findings_rule_it_out(const mx_findings *found);

/* Words for the violation, which the caller frees. */
char *mx_findings_describe_violation(const mx_findings *found);

/* A new result, with its `abstraction`. */
json_t *mx_findings_conclude(const mx_findings *found);

#endif
