/* The check command. The job's time is shared among its open queries in rounds, so that a hard
 * query cannot starve an easy one that follows it. */
#include "engine/run/commands.h"

#include "engine/run/events.h"
#include "engine/run/race.h"
#include "proto/wire.h"

/* In microseconds: the most that a query gets in the first round, and the least in any. */
enum { FIRST_SLICE = 1000000, LEAST_SLICE = 100000 };

typedef struct job job;

typedef struct {
    job *owner;
    guint index;
    const mx_query *query;
    json_t *result; /* the best so far */
    json_t *warnings;
    int64_t spent, longest_slice;
    bool is_settled;
} question;

struct job {
    const mx_request *request;
    question *questions;
    guint count;
    int64_t deadline, next_progress;
};

static json_t *about(const question *asked)
{
    return json_pack("{s:i, s:s}", "index", (int)asked->index, "query", asked->query->name);
}

static int64_t safe_depth_of(const question *asked)
{
    return mx_wire_integer(asked->result, "safe_depth");
}

static void on_progress(void *listener, const char *engine, int64_t depth, int64_t safe_depth)
{
    const question *asked = listener;
    json_t *event = about(asked);
    json_object_update_new(event, json_pack("{s:s, s:I, s:I}", "engine", engine, "depth",
                                            (json_int_t)depth, "safe_depth",
                                            (json_int_t)MAX(safe_depth, safe_depth_of(asked))));
    mx_emit("progress", event);
}

static void on_warning(void *listener, const char *kind, const char *message)
{
    question *asked = listener;
    json_t *warning = json_pack("{s:s, s:o}", "kind", kind, "message", mx_wire_string(message)),
           *event = about(asked);
    json_object_update(event, warning);
    json_array_append_new(asked->warnings, warning);
    mx_emit("warning", event);
}

static void publish(question *asked)
{
    json_t *result = mx_query_to_json(asked->owner->request, asked->index);
    json_object_set(result, "verdict", json_object_get(asked->result, "verdict"));
    json_object_set_new(result, "seconds", json_real((double)asked->spent / G_USEC_PER_SEC));
    json_object_update(result, asked->result);
    if (json_array_size(asked->warnings))
        json_object_set(result, "warnings", asked->warnings);
    mx_emit("result", result);
    g_clear_pointer(&asked->result, json_decref);
    asked->is_settled = true;
}

static json_t *race_on(question *asked, int64_t deadline, bool *was_cut_short)
{
    const mx_options *options = asked->owner->request->options;
    g_autoptr(mx_flat) flat = mx_flat_new(asked->owner->request->task->script, asked->query);
    if (flat->fairness->len)
        return mx_unknown("unsupported", "queries with :fairness are not supported");
    g_autoptr(GArray) entrants = mx_portfolio_choose(options->engine, flat);
    mx_race race = {.attempt = {.flat = flat, .bound = options->bound},
                    .entrants = entrants,
                    .cores = (unsigned)options->cores,
                    .deadline = deadline,
                    .next_progress = &asked->owner->next_progress,
                    .on_progress = on_progress,
                    .on_warning = on_warning,
                    .listener = asked};
    return mx_race_run(&race, was_cut_short);
}

static void work_on(question *asked, int64_t slice)
{
    int64_t start = g_get_monotonic_time(), known_safe = safe_depth_of(asked);
    bool was_cut_short = false;
    json_t *result = race_on(asked, start + slice, &was_cut_short);
    json_decref(asked->result);
    asked->result = result;
    asked->spent += g_get_monotonic_time() - start;
    asked->longest_slice = slice;
    if (mx_wire_is(asked->result, "verdict", "unknown"))
        json_object_set_new(asked->result, "safe_depth",
                            json_integer(MAX(known_safe, safe_depth_of(asked))));
    if (!was_cut_short)
        publish(asked);
}

/* Each round starts a query afresh, so it is worth doing only with more time than before. False if
 * no query was worth it. */
static bool run_round(job *self, bool is_first)
{
    guint open = 0, waiting = 0;
    for (guint i = 0; i < self->count; i++)
        open += !self->questions[i].is_settled;
    bool worked = false;
    waiting = open;
    for (question *asked = self->questions; asked < self->questions + self->count; asked++) {
        if (asked->is_settled)
            continue;
        int64_t left = self->deadline - g_get_monotonic_time();
        int64_t slice = MIN(MAX(left / MAX(waiting, 1), LEAST_SLICE), left);
        if (is_first && open > 1)
            slice = MIN(slice, FIRST_SLICE);
        waiting--;
        if (slice > asked->longest_slice) {
            work_on(asked, slice);
            open -= asked->is_settled;
            worked = true;
        }
    }
    return worked;
}

int mx_command_check(const mx_request *request)
{
    job self = {.request = request,
                .count = request->queries->len,
                .deadline =
                    request->started + (int64_t)(request->options->timeout * G_USEC_PER_SEC)};
    self.questions = g_new(question, self.count);
    json_t *queries = json_array();
    for (guint i = 0; i < self.count; i++) {
        self.questions[i] =
            (question){.owner = &self,
                       .index = i,
                       .query = request->queries->pdata[i],
                       .result = mx_unknown("timeout", "the time ran out before this query's turn"),
                       .warnings = json_array()};
        json_object_set_new(self.questions[i].result, "safe_depth", json_integer(-1));
        json_array_append_new(queries, mx_query_to_json(request, i));
    }
    mx_emit("queries", json_pack("{s:o}", "queries", queries));
    for (bool is_first = true; run_round(&self, is_first);)
        is_first = false;
    for (guint i = 0; i < self.count; i++) {
        if (!self.questions[i].is_settled)
            publish(&self.questions[i]);
        json_decref(self.questions[i].warnings);
    }
    g_free(self.questions);
    return EXIT_SUCCESS;
}
