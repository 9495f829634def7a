#include "proto/call.h"

#include "proto/problem.h"
#include "proto/tally.h"
#include "proto/wire.h"

/* Lets an engine that keeps to its timeout give its own, better account of each query. */
#define GRACE_SECONDS 0.5
#define PROGRESS_EVERY_MICROSECONDS 200000

const char *mx_call_status_name(mx_call_status status)
{
    static const char *const names[] = {
        [MX_CALL_DONE] = "done", [MX_CALL_FAILED] = "failed", [MX_CALL_CANCELLED] = "cancelled"};
    return names[status];
}

static bool keep_answer(json_t *event, G_GNUC_UNUSED const char *whole, void *context)
{
    json_t **answer = context;
    if (*answer)
        return false;
    *answer = json_incref(event);
    return true;
}

mx_call_status mx_call_ask(const char *command, const mx_options *options, int input, int cancel,
                           json_t **reply)
{
    return mx_call_put(
        &(mx_call_question){
            .command = command, .options = options, .input = input, .cancel = cancel},
        reply);
}

mx_call_status mx_call_put(const mx_call_question *question, json_t **reply)
{
    const char *command = question->command;
    const mx_options *options = question->options;
    json_auto_t *answer = NULL;
    mx_child_end end = mx_child_run(&(mx_child){
        .command = command,
        .options = options,
        .input = question->input,
        .cancel = question->cancel,
        .flags = question->flags,
        .evidence = question->evidence,
        .seconds = question->seconds > 0 ? question->seconds : MX_SHORT_CALL_SECONDS,
        .memory = MAX(question->memory > 0 ? question->memory : MX_SHORT_CALL_MEMORY,
                      options ? options->memory : 0),
        .on_event = keep_answer,
        .context = &answer,
    });

    if (end.cause == MX_CHILD_CANCELLED) {
        *reply = mx_problem_new(503, "%s", end.detail);
        return MX_CALL_CANCELLED;
    }
    if (mx_wire_is(answer, "event", "error")) {
        *reply = mx_problem_of_event(answer);
    } else if (end.cause == MX_CHILD_TIMEOUT || end.cause == MX_CHILD_MEMORY) {
        *reply = mx_problem_new(413, "the task is too large to %s: %s", command, end.detail);
    } else if (end.cause != MX_CHILD_EXITED || !answer) {
        *reply = mx_problem_new(500, "%s", end.detail);
    } else {
        json_object_del(answer, "event");
        *reply = json_incref(answer);
        return MX_CALL_DONE;
    }
    return MX_CALL_FAILED;
}

typedef struct {
    const mx_call_job *job;
    mx_tally *tally;
    json_t *problem;
    gint64 next_progress;
} check_run;

static bool progress_is_due(check_run *run)
{
    gint64 now = g_get_monotonic_time();
    if (now < run->next_progress)
        return false;
    run->next_progress = now + PROGRESS_EVERY_MICROSECONDS;
    return true;
}

static void tell(const mx_call_job *job, const char *kind, json_t *data, const char *whole)
{
    if (!job->text_listener) {
        job->listener(kind, data, job->context);
        return;
    }
    g_autofree char *text = whole ? NULL : mx_wire_dump(data);
    job->text_listener(kind, data, whole ? whole : text, job->context);
}

static bool relay(json_t *event, const char *whole, void *context)
{
    check_run *run = context;
    if (run->problem)
        return false;
    if (mx_wire_is(event, "event", "error")) {
        run->problem = mx_problem_of_event(event);
        return true;
    }
    if (!mx_tally_note(run->tally, event))
        return false;
    if (mx_wire_is(event, "event", "queries") ||
        (mx_wire_is(event, "event", "progress") && !progress_is_due(run)))
        return true;

    g_autofree char *kind = g_strdup(mx_wire_text(event, "event"));
    json_object_del(event, "event");
    tell(run->job, kind, event, whole);
    return true;
}

static void report_missing(const check_run *run, const mx_child_end *end)
{
    const char *reason = end->cause == MX_CHILD_TIMEOUT  ? "timeout"
                         : end->cause == MX_CHILD_MEMORY ? "memory"
                                                         : "crashed";
    json_auto_t *results = mx_tally_missing(run->tally, reason, end->detail);
    for (size_t i = 0; i < json_array_size(results); i++)
        tell(run->job, "result", json_array_get(results, i), NULL);
}

mx_call_status mx_call_check(const mx_call_job *job, json_t **problem)
{
    check_run run = {.job = job, .tally = mx_tally_new(job->queries)};
    mx_child_end end = mx_child_run(&(mx_child){
        .command = "check",
        .options = job->options,
        .input = job->input,
        .cancel = job->cancel,
        .seconds = job->options->timeout + GRACE_SECONDS,
        .memory = job->options->memory,
        .on_event = relay,
        .context = &run,
        .skims = job->text_listener != NULL,
    });
    if (job->usage)
        *job->usage = end.usage;
    if (end.cause == MX_CHILD_NOT_STARTED)
        run.problem = mx_problem_new(500, "%s", end.detail);

    mx_call_status status = MX_CALL_DONE;
    if (run.problem)
        status = MX_CALL_FAILED;
    else if (end.cause == MX_CHILD_CANCELLED)
        status = MX_CALL_CANCELLED;
    else
        report_missing(&run, &end);
    *problem = run.problem;
    mx_tally_free(run.tally);
    return status;
}
