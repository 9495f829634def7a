/* Holds a batch's verdicts against what was expected, and against each other. */
#ifndef MX_CLIENTS_CLI_BATCH_SCORE_H
#define MX_CLIENTS_CLI_BATCH_SCORE_H

#include "clients/cli/batch/plan.h"
#include "clients/cli/exit.h"

typedef enum {
    MX_OUTCOME_OK,      /* a verdict that nothing contradicts, or an expected refusal */
    MX_OUTCOME_UNKNOWN, /* or cancelled */
    MX_OUTCOME_WRONG,
    MX_OUTCOME_ERROR, /* the task cannot be read, or the job failed */
    MX_OUTCOME_COUNT,
} mx_outcome;

extern const char *const mx_outcome_names[MX_OUTCOME_COUNT];

/* What one engine made of one query. It borrows from the plan and the jobs, and owns `detail`. */
typedef struct {
    const char *file, *engine;
    const char *query;    /* "" if the task's queries are not known */
    const char *expected; /* "" if nothing is */
    const char *verdict;  /* the result's; or error, failed, cancelled or missing */
    const json_t *job;
    const json_t *result; /* or NULL */
    mx_outcome outcome;
    char *detail; /* why the outcome is not ok, or the task was refused; or NULL */
} mx_score;

/* A new, empty array of mx_score. */
GArray *mx_scores_new(void);

/* Appends a score for each query of a file, and within a query for each engine, from the file's job
 * with each engine. */
void mx_scores_add_file(GArray *scores, const mx_plan *plan, guint file, json_t *const *jobs);

mx_exit mx_scores_exit(const GArray *scores);

/* The time that the query took, or 0. */
double mx_score_seconds(const mx_score *score);

static inline const mx_score *mx_score_at(const GArray *scores, guint position)
{
    return &g_array_index(scores, mx_score, position);
}

#endif
