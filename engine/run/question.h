/* One query of a job while it is being checked, and the events that tell of it. */
#ifndef MX_RUN_QUESTION_H
#define MX_RUN_QUESTION_H

#include "engine/run/commands.h"
#include "engine/run/race.h"

#define MX_ABSTRACT_STAGE "abstract"

/* What a job may still tell, which its questions share. */
typedef struct {
    int64_t next_progress; /* when it may next report progress */
    int64_t deeds;         /* `explain` events; the last says that there are no more */
    /* All of a job's formulas are about the same infinite runs, so those are sought once. */
    bool has_sought_runs, lacks_runs;
} mx_allowance;

/* Times are in microseconds. It owns its JSON. */
typedef struct {
    const mx_request *request;
    mx_allowance *allowance;
    guint index;
    uint32_t group;
    json_t *result; /* the best so far; NULL once published */
    json_t *warnings;
    int64_t spent, longest_slice;
    const char *stage; /* of an abstraction, while a race runs on one of its models */
    bool is_settled;   /* more time would not change its verdict */
} mx_question;

void mx_question_init(mx_question *asked, const mx_request *request, guint index,
                      mx_allowance *allowance);
void mx_question_clear(mx_question *asked);

/* A race under the job's options, whose events tell of this question. It borrows the arguments. */
mx_race mx_question_prepare_race(mx_question *asked, mx_flat **flats, guint count,
                                 const GArray *entrants, int64_t deadline);

/* Runs the engines on one question, or on several together, for at most `slice`. Returns a new
 * result, as mx_race_run does. */
json_t *mx_question_race(mx_question *const *asked, guint count, int64_t slice,
                         bool *was_cut_short);

/* Emits a warning, unless it already has this one. */
void mx_question_warn(mx_question *asked, const char *kind, const char *message);
/* Emits its result, unless that has been done. */
void mx_question_publish(mx_question *asked);

#endif
