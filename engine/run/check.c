/* The check command. The job's time is shared among its open queries in rounds, so that a hard
 * query cannot starve an easy one that follows it. */
#include "engine/run/commands.h"

#include "engine/run/endless.h"
#include "engine/run/events.h"
#include "engine/run/sharing.h"
#include "engine/run/study.h"

/* In microseconds: the most that a query gets in the first round, and the least in any. */
enum { FIRST_SLICE = 1000000, LEAST_SLICE = 100000 };

typedef struct {
    mx_question *questions;
    mx_study **studies; /* one for each question; each NULL without an abstraction */
    guint count, open;
    int64_t deadline;
    mx_allowance allowance;
} job;

static int64_t time_left(const job *self)
{
    return self->deadline - g_get_monotonic_time();
}

static void work_on(job *self, mx_question *asked, int64_t slice)
{
    bool was_cut_short = false;
    mx_study *study = self->studies[asked->index];
    json_t *result = study ? mx_study_run(study, slice, &was_cut_short)
                           : mx_question_race(&asked, 1, slice, &was_cut_short);
    mx_keep_safe_depth(result, asked->result);
    json_decref(asked->result);
    asked->result = result;
    asked->longest_slice = slice;
    asked->is_settled = !was_cut_short;
    self->open -= asked->is_settled;
    mx_warn_if_no_run_is_endless(asked, time_left(self) / (self->open + 1));
    if (asked->is_settled && !mx_sharing_holds_back(asked))
        mx_question_publish(asked);
}

/* A :query by itself, or the members of one :queries. */
static guint group_size(const job *self, const mx_question *first)
{
    guint size = 1;
    while (first->group && first + size < self->questions + self->count &&
           first[size].group == first->group)
        size++;
    return size;
}

/* Each round starts a query afresh, so it is worth doing only with more time than before. False if
 * no query was worth it. */
static bool run_round(job *self, bool is_first)
{
    bool worked = false;
    guint waiting = self->open;
    for (mx_question *group = self->questions; group < self->questions + self->count;) {
        guint size = group_size(self, group), still_open = 0;
        bool has_new_trace = false;
        for (mx_question *asked = group; asked < group + size; asked++) {
            if (asked->is_settled)
                continue;
            int64_t left = time_left(self),
                    slice = MIN(MAX(left / MAX(waiting, 1), LEAST_SLICE), left);
            if (is_first && self->open > 1)
                slice = MIN(slice, FIRST_SLICE);
            waiting--;
            if (slice > asked->longest_slice) {
                work_on(self, asked, slice);
                worked = true;
                has_new_trace |= mx_sharing_holds_back(asked);
            }
            still_open += !asked->is_settled;
        }
        if (has_new_trace)
            mx_sharing_reconcile(group, size, time_left(self) / (self->open + 1));
        if (still_open == 0)
            mx_sharing_release(group, size);
        group += size;
    }
    return worked;
}

int mx_command_check(const mx_request *request)
{
    guint count = request->queries->len;
    job self = {.questions = g_new(mx_question, count),
                .studies = g_new0(mx_study *, count),
                .count = count,
                .open = count,
                .allowance.deeds = MAX(request->options->explain, 0),
                .deadline =
                    request->started + (int64_t)(request->options->timeout * G_USEC_PER_SEC)};
    json_t *queries = json_array();
    for (guint i = 0; i < count; i++) {
        mx_question_init(&self.questions[i], request, i, &self.allowance);
        json_array_append_new(queries, mx_query_to_json(request, i));
    }
    mx_emit("queries", json_pack("{s:o}", "queries", queries));
    for (guint i = 0; i < count && mx_request_has_bands(request); i++)
        self.studies[i] = mx_study_new(&self.questions[i]);
    for (bool is_first = true; run_round(&self, is_first);)
        is_first = false;
    for (guint i = 0; i < count; i += group_size(&self, &self.questions[i]))
        mx_sharing_release(&self.questions[i], group_size(&self, &self.questions[i]));
    for (guint i = 0; i < count; i++) {
        mx_question_publish(&self.questions[i]);
        mx_study_free(self.studies[i]);
        mx_question_clear(&self.questions[i]);
    }
    g_free((void *)self.studies);
    g_free(self.questions);
    return EXIT_SUCCESS;
}
