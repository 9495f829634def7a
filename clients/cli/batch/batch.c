/* Whatever can be found wrong beforehand is, so that it does not cost a night's run. */
#include "clients/cli/batch/batch.h"

#include "clients/cli/batch/expected.h"
#include "clients/cli/batch/pool.h"
#include "clients/cli/batch/settings.h"
#include "clients/cli/batch/summary.h"
#include "clients/cli/batch/tasks.h"
#include "clients/cli/fetch.h"
#include "clients/cli/interrupt.h"
#include "clients/cli/print.h"
#include "clients/cli/terminal.h"
#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <errno.h>
#include <unistd.h>

static bool is_standard_output(const char *path)
{
    return !g_strcmp0(path, "-");
}

static bool complain_of_writing(const char *path, int cause)
{
    mx_terminal_line(stderr, "%s: cannot write: %s", path, g_strerror(cause));
    return false;
}

static bool may_write(const char *path)
{
    if (!path || is_standard_output(path))
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return complain_of_writing(path, EISDIR);
    return access(path, W_OK) == 0 || (errno == ENOENT && access(folder, W_OK) == 0) ||
           complain_of_writing(path, errno);
}

static bool write_summary(const char *path, mx_summary_writer *writer, const mx_plan *plan,
                          const GArray *scores)
{
    if (!path)
        return true;
    FILE *file = is_standard_output(path) ? stdout : fopen(path, "we");
    if (!file)
        return complain_of_writing(path, errno);
    writer(file, plan, scores);
    bool is_written = !ferror(file);
    return file == stdout || (fclose(file) == 0 && is_written) || complain_of_writing(path, errno);
}

static mx_exit sum_up(const mx_batch_settings *settings, const mx_plan *plan, const GPtrArray *jobs)
{
    g_autoptr(GArray) scores = mx_scores_new();
    for (guint file = 0; file < plan->files->len; file++)
        mx_scores_add_file(scores, plan, file,
                           (json_t *const *)jobs->pdata + (size_t)file * plan->engines->len);
    bool has_csv = write_summary(settings->csv, mx_summary_write_csv, plan, scores);
    bool has_junit = write_summary(settings->junit, mx_summary_write_junit, plan, scores);
    if (!is_standard_output(settings->csv) && !is_standard_output(settings->junit))
        mx_summary_write_table(stdout, plan, scores);
    return has_csv && has_junit ? mx_scores_exit(scores) : MX_EXIT_FAILURE;
}

static void release_job(void *job)
{
    json_decref(job);
}

static mx_exit run_plan(const mx_batch_settings *settings, const mx_plan *plan)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(release_job);
    g_ptr_array_set_size(jobs, (int)mx_plan_run_count(plan));
    int interrupt = mx_interrupt_hold();
    mx_exit code = mx_pool_run(plan, interrupt, jobs);
    mx_interrupt_release(interrupt);
    return code == MX_EXIT_SUCCESS ? sum_up(settings, plan, jobs) : code;
}

static json_t *check_engine(const json_t *description, const char *name)
{
    const json_t *engines = json_object_get(description, "engines");
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(engines); i++) {
        const char *other = mx_wire_text(json_array_get(engines, i), "name");
        if (g_str_equal(name, other))
            return NULL;
        g_string_append_printf(known, "%s%s", i ? ", " : "", other);
    }
    return mx_problem_of_option("engine", "unknown engine '%s'; the engines are %s", name,
                                known->str);
}

/* Sees that the engine or the daemon is there and has the engines that are wanted. Returns a new
 * text that names it and its versions, or NULL with a new `*problem`. */
static char *identify_checker(const mx_batch_settings *settings, json_t **problem)
{
    const char *server = settings->connection.server;
    json_auto_t *description = NULL;
    bool is_there = server ? mx_fetch_json(server, "GET", "/v1/engines", &description)
                           : mx_call_ask("describe", NULL, -1, -1, &description) == MX_CALL_DONE;
    *problem = is_there ? NULL : json_incref(description);
    for (guint i = 0; !*problem && i < settings->engines->len; i++)
        *problem = check_engine(description, settings->engines->pdata[i]);
    if (*problem)
        return NULL;
    json_auto_t *checker =
        json_pack("[o, O?, O?]", mx_wire_string(server ? server : ""),
                  json_object_get(description, "version"), json_object_get(description, "solvers"));
    return mx_wire_dump(checker);
}

static mx_exit run_files(const mx_batch_settings *settings, const GPtrArray *files,
                         GHashTable *expected)
{
    json_auto_t *problem = NULL;
    g_autofree char *checker = identify_checker(settings, &problem);
    if (!checker)
        return mx_print_problem("moxi", problem);

    const char *folder = settings->folders[0];
    bool recalls = settings->resumes || settings->reruns_unknown;
    g_autofree char *path =
        settings->journal ? g_strdup(settings->journal) : mx_journal_default_path(folder);
    g_autoptr(mx_journal) journal = mx_journal_open(path, recalls, &problem);
    if (!journal && (recalls || settings->journal))
        return mx_print_problem(path, problem);
    if (!journal)
        mx_terminal_line(stderr, "%s: warning: %s; this batch cannot be resumed", path,
                         mx_wire_text(problem, "detail"));
    return run_plan(settings, &(mx_plan){.folder = folder,
                                         .files = files,
                                         .engines = settings->engines,
                                         .expected = expected,
                                         .options = settings->options,
                                         .connection = &settings->connection,
                                         .checker = checker,
                                         .journal = journal,
                                         .resumes = settings->resumes,
                                         .reruns_unknown = settings->reruns_unknown,
                                         .jobs = (unsigned)settings->jobs});
}

mx_exit mx_batch_command(char **words)
{
    g_auto(mx_batch_settings) settings;
    if (!mx_batch_settings_parse(&settings, words))
        return MX_EXIT_BAD_INPUT;
    const char *folder = settings.folders[0];
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        mx_terminal_line(stderr, "%s: no such folder", folder);
        return MX_EXIT_BAD_INPUT;
    }
    if (!may_write(settings.csv) || !may_write(settings.junit))
        return MX_EXIT_FAILURE;

    json_auto_t *problem = NULL;
    g_autoptr(GHashTable) expected =
        settings.expected ? mx_expected_read(settings.expected, folder, &problem) : NULL;
    if (problem)
        return mx_print_problem(settings.expected, problem);
    g_autoptr(GPtrArray) files = mx_tasks_find(
        &(mx_task_search){folder, expected, settings.is_only_listed, settings.patterns}, &problem);
    return files ? run_files(&settings, files, expected) : mx_print_problem(folder, problem);
}
