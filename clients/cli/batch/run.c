#include "clients/cli/batch/run.h"

#include "clients/cli/input.h"
#include "clients/cli/interrupt.h"
#include "clients/cli/local.h"
#include "clients/cli/remote.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <unistd.h>

/* Characters, of up to four bytes each, that are sure to fit in the option `name`. */
#define LONGEST_NAME 256

typedef struct {
    const mx_plan *plan;
    const char *file;
    int task, interrupt;
    json_t *options;
    mx_journal_key key;
} batch_run;

static json_t *pick(const json_t *object, const char *const *keys)
{
    json_t *picked = json_object();
    for (; *keys; keys++)
        json_object_set(picked, *keys, json_object_get(object, *keys));
    return picked;
}

static json_t *brief_result(const json_t *result)
{
    json_t *brief = pick(result, (const char *[]){"index", "system", "query", "verdict", "engine",
                                                  "seconds", "reason", "detail", NULL});
    json_object_set(brief, "assumes",
                    json_object_get(json_object_get(result, "abstraction"), "assumes"));
    const json_t *trace = json_object_get(result, "trace");
    /* In transitions, of which a lasso has one more to close it. */
    json_int_t length = (json_int_t)json_array_size(json_object_get(trace, "states")) -
                        (mx_wire_integer(trace, "loop") < 0);
    if (trace)
        json_object_set_new(brief, "length", json_integer(length));
    return brief;
}

/* Clears the report. */
static json_t *brief_job(mx_report *report)
{
    if (mx_wire_is(report->summary, "status", "done") && mx_report_exit(report) == MX_EXIT_FAILURE)
        mx_report_end(report, "failed", mx_problem_new(500, "the job lacks some of its results"));
    json_t *job = pick(report->summary, (const char *[]){"id", "status", "cached", "error", NULL});
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(report->results); i++)
        json_array_append_new(results, brief_result(json_array_get(report->results, i)));
    json_object_update_new(job, json_pack("{s:o, s:o, s:O}", "file", mx_wire_string(report->file),
                                          "results", results, "warnings", report->warnings));
    mx_report_clear(report);
    return job;
}

static mx_report quiet_report(const char *file)
{
    mx_report report;
    mx_report_init(&report, file);
    report.display = MX_SHOW_NOTHING;
    return report;
}

/* A batch that was killed, or lost its connection, has left this job on the daemon. Returns NULL if
 * it has to be submitted again. */
static json_t *rejoin(const batch_run *run, json_t *id)
{
    mx_report report = quiet_report(run->file);
    json_object_set(report.summary, "id", id);
    mx_remote_follow(&(mx_remote){run->plan->connection, &report, run->interrupt});
    json_auto_t *job = brief_job(&report);
    bool is_final = mx_wire_is(job, "status", "done") || mx_interrupt_wait(run->interrupt, 0);
    return is_final ? json_incref(job) : NULL;
}

static json_t *start_afresh(const batch_run *run)
{
    const mx_plan *plan = run->plan;
    mx_report report = quiet_report(run->file);
    mx_remote remote = {plan->connection, &report, run->interrupt};
    if (!plan->connection->server) {
        mx_local_check(run->task, run->options, run->interrupt, &report);
    } else if (mx_remote_submit(&remote, run->task, run->options, true)) {
        json_auto_t *accepted =
            json_pack("{s:s, s:s}", "id", mx_wire_text(report.summary, "id"), "status", "queued");
        mx_journal_record(plan->journal, &run->key, accepted);
        mx_remote_follow(&remote);
    }
    return brief_job(&report);
}

static json_t *recall_or_run(const batch_run *run)
{
    const mx_plan *plan = run->plan;
    json_t *earlier =
        plan->reruns_unknown ? mx_journal_find_answer(plan->journal, &run->key) : NULL;
    if (!earlier && plan->resumes)
        earlier = mx_journal_find_run(plan->journal, &run->key);
    if (mx_wire_is(earlier, "status", "done")) {
        json_t *job = json_deep_copy(earlier);
        json_object_set_new(job, "recalled", json_true());
        return job;
    }
    json_t *id = plan->connection->server ? json_object_get(earlier, "id") : NULL;
    json_t *job = id ? rejoin(run, id) : NULL;
    job = job ? job : start_afresh(run);
    if (mx_wire_is(job, "status", "done"))
        mx_journal_record(plan->journal, &run->key, job);
    return job;
}

/* The end of a long path says the most. */
static json_t *job_name(const char *file)
{
    g_autofree char *name = g_utf8_make_valid(file, -1);
    return json_string(
        g_utf8_offset_to_pointer(name, MAX(g_utf8_strlen(name, -1) - LONGEST_NAME, 0)));
}

json_t *mx_run_perform(const mx_plan *plan, guint number, int interrupt)
{
    batch_run run = {plan, plan->files->pdata[number / plan->engines->len], .interrupt = interrupt};
    g_autofree char *path = g_build_filename(plan->folder, run.file, NULL);
    json_t *problem = mx_input_open(path, &run.task);
    if (problem) {
        mx_report report = quiet_report(run.file);
        mx_report_end(&report, "failed", problem);
        return brief_job(&report);
    }
    const char *engine = plan->engines->pdata[number % plan->engines->len];
    json_auto_t *options = json_deep_copy(plan->options);
    json_object_update_new(options,
                           json_pack("{s:s, s:o}", "engine", engine, "name", job_name(run.file)));
    run.options = options;
    run.key = mx_journal_key_of(run.file, run.task, options, plan->checker);
    json_t *job = recall_or_run(&run);
    close(run.task);
    return job;
}
