#include "clients/cli/jobs.h"

#include "clients/cli/columns.h"
#include "clients/cli/fetch.h"
#include "clients/cli/flags.h"
#include "clients/cli/print.h"
#include "clients/cli/remote.h"
#include "clients/cli/save.h"
#include "clients/cli/terminal.h"
#include "proto/wire.h"

#define JOBS_LISTED 50
#define LARGEST_PAGE 1000

typedef struct {
    GArray *flags; /* of GOptionEntry */
    mx_connection connection;
    mx_save_plan save;
    gboolean as_json;
    GStrv ids;
} job_command;

static void command_init(job_command *command, unsigned uses, const char *operands)
{
    *command = (job_command){.flags = g_array_new(TRUE, FALSE, sizeof(GOptionEntry))};
    const GOptionEntry own[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &command->as_json, "Print each job as a line of JSON",
         NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &command->ids, NULL, operands},
    };
    g_array_append_vals(command->flags, own, G_N_ELEMENTS(own));
    mx_connection_add_flags(&command->connection, uses, command->flags);
}

static void job_command_clear(job_command *command)
{
    g_array_unref(command->flags);
    mx_connection_clear(&command->connection);
    mx_save_plan_clear(&command->save);
    g_strfreev(command->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(job_command, job_command_clear)

static bool command_parse(job_command *command, const char *summary, bool takes_ids, char **words)
{
    if (!mx_flags_parse(summary, &g_array_index(command->flags, GOptionEntry, 0),
                        (const char *[]){NULL}, NULL, words))
        return false;
    const char *complaint = takes_ids ? "no job's id is given" : NULL;
    if (command->ids)
        complaint = takes_ids ? mx_save_complaint(&command->save, g_strv_length(command->ids))
                              : "this command takes only flags";
    if (complaint)
        mx_flags_complain(complaint);
    return !complaint && mx_connection_settle(&command->connection);
}

static void print_jobs(const json_t *jobs)
{
    g_autoptr(mx_columns) table = mx_columns_new();
    for (char **heading = (char *[]){"id", "status", "created", "owner", "name", NULL}; *heading;
         heading++)
        mx_columns_add(table, "%s", *heading);
    mx_columns_end_row(table);
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        const json_t *job = json_array_get(jobs, i);
        g_autofree char *status = mx_report_status(job);
        g_autoptr(GDateTime) created =
            g_date_time_new_from_iso8601(mx_wire_text(job, "created"), NULL);
        g_autoptr(GDateTime) local = created ? g_date_time_to_local(created) : NULL;
        g_autofree char *when = local ? g_date_time_format(local, "%F %T") : NULL;
        mx_columns_add(table, "%s", mx_wire_text(job, "id"));
        mx_columns_add(table, "%s", status);
        mx_columns_add(table, "%s", when ? when : "");
        mx_columns_add(table, "%s", mx_wire_text(job, "owner"));
        mx_columns_add(table, "%s", mx_wire_text(job, "name"));
        mx_columns_end_row(table);
    }
    mx_columns_print(table, stdout);
}

static mx_exit list_jobs(const job_command *command, size_t limit)
{
    json_auto_t *jobs = json_array();
    g_autofree char *path = g_strdup_printf("/v1/jobs?limit=%zu", MIN(limit, LARGEST_PAGE));
    bool has_more = true;
    while (has_more && json_array_size(jobs) < limit) {
        json_auto_t *page = NULL;
        if (!mx_fetch_json(command->connection.server, "GET", path, &page))
            return mx_print_problem("moxi", page);
        json_t *listed = json_object_get(page, "jobs");
        size_t taken = MIN(json_array_size(listed), limit - json_array_size(jobs));
        for (size_t i = 0; i < taken; i++)
            json_array_append(jobs, json_array_get(listed, i));
        /* Only its query, since the path may or may not start with that of a proxy. */
        const char *next = strchr(mx_wire_text(page, "next"), '?');
        g_free(path);
        path = g_strconcat("/v1/jobs", next, NULL);
        has_more = taken < json_array_size(listed) || (taken > 0 && next);
    }
    for (size_t i = 0; command->as_json && i < json_array_size(jobs); i++)
        mx_print_json(json_array_get(jobs, i));
    if (!command->as_json)
        print_jobs(jobs);
    fflush(stdout);
    if (has_more)
        mx_terminal_line(stderr, "moxi: there are older jobs; --all lists them");
    return MX_EXIT_SUCCESS;
}

mx_exit mx_jobs_command(char **words)
{
    g_auto(job_command) command;
    command_init(&command, 0, NULL);
    int limit = JOBS_LISTED;
    gboolean lists_all = FALSE;
    const GOptionEntry own[] = {
        {"limit", 0, 0, G_OPTION_ARG_INT, &limit,
         "List at most this many (" G_STRINGIFY(JOBS_LISTED) ")", "N"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &lists_all, "List every job", NULL},
    };
    g_array_prepend_vals(command.flags, own, G_N_ELEMENTS(own));
    if (!command_parse(&command, "Lists your jobs on a daemon, newest first.", false, words))
        return MX_EXIT_BAD_INPUT;
    if (limit < 1) {
        mx_flags_complain("--limit takes a number from 1");
        return MX_EXIT_BAD_INPUT;
    }
    return list_jobs(&command, lists_all ? SIZE_MAX : (size_t)limit);
}

/* Makes one request about each job, and hands the job that comes back to `handle`. */
static mx_exit for_each_job(const job_command *command, const char *method, const char *tail,
                            mx_exit (*handle)(const job_command *command, json_t *job))
{
    mx_exit code = MX_EXIT_SUCCESS;
    for (char **id = command->ids; *id; id++) {
        g_autofree char *path = mx_remote_path(*id, tail);
        json_auto_t *reply = NULL;
        bool is_found = mx_fetch_json(command->connection.server, method, path, &reply);
        code =
            mx_exit_worse(code, is_found ? handle(command, reply) : mx_print_problem(*id, reply));
    }
    return code;
}

static mx_exit show_job(const job_command *command, json_t *job)
{
    mx_report report;
    mx_report_init(&report, mx_wire_text(job, *mx_wire_text(job, "name") ? "name" : "id"));
    if (command->connection.uses & MX_SERVER_AWAITED) {
        report.display = command->as_json ? MX_SHOW_PROGRESS : MX_SHOW_STEPS;
        json_object_set(report.summary, "id", json_object_get(job, "id"));
        mx_remote_follow(&(mx_remote){&command->connection, &report, .interrupt = -1});
    } else {
        mx_report_adopt(&report, job);
    }
    mx_print_report(&report, command->as_json);
    mx_exit code =
        mx_exit_worse(mx_report_exit(&report),
                      mx_save_evidence(&command->save, command->connection.server, -1, &report));
    mx_report_clear(&report);
    return code;
}

static mx_exit show_jobs(unsigned uses, const char *summary, char **words)
{
    g_auto(job_command) command;
    command_init(&command, uses, "ID...");
    mx_save_add_flags(&command.save, command.flags);
    return command_parse(&command, summary, true, words)
               ? for_each_job(&command, "GET", "", show_job)
               : MX_EXIT_BAD_INPUT;
}

mx_exit mx_show_command(char **words)
{
    return show_jobs(0, "Shows each job's results so far. Exits as moxi check does.", words);
}

mx_exit mx_watch_command(char **words)
{
    return show_jobs(MX_SERVER_AWAITED,
                     "Follows each job to its end, and shows its results. Ctrl-C leaves the job\n"
                     "running. Exits as moxi check does.",
                     words);
}

static mx_exit tell_cancelled(const job_command *command, json_t *job)
{
    if (command->as_json)
        mx_print_json(job);
    else
        mx_terminal_line(stdout, "%s: %s%s", mx_wire_text(job, "id"),
                         mx_wire_is(job, "status", "cancelled") ? "" : "already ",
                         mx_wire_text(job, "status"));
    return MX_EXIT_SUCCESS;
}

mx_exit mx_cancel_command(char **words)
{
    g_auto(job_command) command;
    command_init(&command, 0, "ID...");
    return command_parse(&command, "Stops each job. It keeps the results that it has.", true, words)
               ? for_each_job(&command, "POST", "/cancel", tell_cancelled)
               : MX_EXIT_BAD_INPUT;
}
