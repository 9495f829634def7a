#include "clients/cli/batch/pool.h"

#include "clients/cli/batch/run.h"
#include "clients/cli/batch/score.h"
#include "clients/cli/interrupt.h"
#include "clients/cli/print.h"
#include "clients/cli/terminal.h"
#include "proto/wire.h"

#include <unistd.h>

#define BAR_WIDTH 24
#define REDRAW_MICROSECONDS 200000

/* Other threads only read the first three fields, and hand their jobs over through the queue. */
typedef struct {
    const mx_plan *plan;
    int interrupt;
    GAsyncQueue *finished; /* of finished_run */
    GPtrArray *jobs;
    guint started, ended, recalled;
    guint kept;                       /* runs that are done, and so in the journal */
    guint outcomes[MX_OUTCOME_COUNT]; /* in the files that are complete */
    gint64 began;
    const json_t *fatal; /* the problem that stops the batch */
} batch_pool;

typedef struct {
    guint number;
    json_t *job;
} finished_run;

static void perform(void *item, void *context)
{
    const batch_pool *pool = context;
    finished_run *run = item;
    run->job = mx_run_perform(pool->plan, run->number, pool->interrupt);
    g_async_queue_push(pool->finished, run);
}

static void draw_bar(const batch_pool *pool)
{
    guint total = pool->jobs->len;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)pool->ended * BAR_WIDTH / total);
    int seconds = (int)((g_get_monotonic_time() - pool->began) / G_USEC_PER_SEC);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "[%s] %u/%u  %d:%02d:%02d", bar, pool->ended, total, seconds / 3600,
                    seconds / 60 % 60, seconds % 60);
    for (mx_outcome outcome = 0; outcome < MX_OUTCOME_COUNT; outcome++)
        if (pool->outcomes[outcome])
            g_string_append_printf(line, "  %u %s", pool->outcomes[outcome],
                                   mx_outcome_names[outcome]);
    mx_terminal_status(line->str);
}

/* A file is judged once every engine has had it, so that bad news does not wait for the end. */
static void tell_of_file(batch_pool *pool, guint file)
{
    guint engines = pool->plan->engines->len;
    json_t *const *jobs = (json_t *const *)pool->jobs->pdata + (size_t)file * engines;
    for (guint i = 0; i < engines; i++)
        if (!jobs[i])
            return;
    g_autoptr(GArray) scores = mx_scores_new();
    mx_scores_add_file(scores, pool->plan, file, jobs);
    const char *last_error = "";
    for (guint i = 0; i < scores->len; i++) {
        const mx_score *score = mx_score_at(scores, i);
        pool->outcomes[score->outcome]++;
        if (score->outcome == MX_OUTCOME_WRONG) {
            mx_terminal_line(stderr, "%s: %s: wrong with %s: %s", score->file, score->query,
                             score->engine, score->detail);
        } else if (score->outcome == MX_OUTCOME_ERROR && !g_str_equal(last_error, score->detail)) {
            mx_terminal_line(stderr, "%s", score->detail);
            last_error = score->detail;
        }
    }
}

/* The daemon is gone or will not have us, or a flag is wrong whatever the task. */
static bool is_fatal(const json_t *problem)
{
    int64_t status = mx_wire_integer(problem, "status");
    return status == 401 || status == 403 || status == 503 || status == 507 ||
           (json_object_get(problem, "option") && !mx_wire_is(problem, "option", "query"));
}

static void take(batch_pool *pool, const finished_run *run)
{
    const mx_plan *plan = pool->plan;
    guint file = run->number / plan->engines->len;
    pool->jobs->pdata[run->number] = run->job;
    pool->ended++;
    pool->kept += mx_wire_is(run->job, "status", "done");
    const json_t *problem = json_object_get(run->job, "error");
    if (is_fatal(problem)) {
        pool->fatal = pool->fatal ? pool->fatal : problem;
        return;
    }
    mx_terminal_status("");
    if (json_object_get(run->job, "recalled"))
        pool->recalled++;
    else if (!isatty(STDERR_FILENO) && !mx_wire_is(run->job, "status", "cancelled"))
        mx_terminal_line(stderr, "[%u/%u] %s (%s)", pool->ended, pool->jobs->len,
                         (char *)plan->files->pdata[file],
                         (char *)plan->engines->pdata[run->number % plan->engines->len]);
    const json_t *warnings = json_object_get(run->job, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        mx_print_warning(plan->files->pdata[file], json_array_get(warnings, i));
    tell_of_file(pool, file);
}

static bool may_start_more(const batch_pool *pool)
{
    return pool->started < pool->jobs->len && !pool->fatal &&
           !mx_interrupt_wait(pool->interrupt, 0);
}

static mx_exit conclude(const batch_pool *pool)
{
    mx_terminal_status("");
    if (pool->recalled)
        mx_terminal_line(stderr, "moxi: %u of %u runs are taken from the journal", pool->recalled,
                         pool->jobs->len);
    if (!pool->fatal && !mx_interrupt_wait(pool->interrupt, 0))
        return MX_EXIT_SUCCESS;
    mx_exit code = pool->fatal ? mx_print_problem("moxi", pool->fatal) : MX_EXIT_FAILURE;
    if (code == MX_EXIT_FAILURE && pool->plan->journal)
        mx_terminal_line(stderr, "moxi: stopped with %u of %u runs done; add --resume to go on",
                         pool->kept, pool->jobs->len);
    return code;
}

mx_exit mx_pool_run(const mx_plan *plan, int interrupt, GPtrArray *jobs)
{
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    batch_pool pool = {plan, interrupt, finished, jobs, .began = g_get_monotonic_time()};
    json_object_seed(0);
    GThreadPool *threads =
        g_thread_pool_new(perform, &pool, (int)MIN(plan->jobs, jobs->len), TRUE, NULL);
    while (pool.ended < pool.started || may_start_more(&pool)) {
        while (pool.started - pool.ended < plan->jobs && may_start_more(&pool))
            g_thread_pool_push(
                threads, g_memdup2(&(finished_run){.number = pool.started++}, sizeof(finished_run)),
                NULL);
        draw_bar(&pool);
        g_autofree finished_run *run = g_async_queue_timeout_pop(finished, REDRAW_MICROSECONDS);
        if (run)
            take(&pool, run);
    }
    g_thread_pool_free(threads, FALSE, TRUE);
    return conclude(&pool);
}
