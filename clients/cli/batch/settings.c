#include "clients/cli/batch/settings.h"

#include "clients/cli/flags.h"
#include "proto/options.h"

#define MOST_JOBS 128
/* Enough to keep a large daemon's workers fed. Each costs it one connection. */
#define REMOTE_JOBS 32
#define JOBS_NOT_GIVEN INT_MIN

static const char summary[] =
    "Checks every task in a folder and its subfolders, and prints a table of verdicts.\n\n"
    "Exits with the first that applies: 4 failure, 2 bad input or usage, 1 a wrong\n"
    "verdict, 3 unknown, 0 otherwise.";

static bool parse_flags(mx_batch_settings *settings, GStrv *engines, char **words)
{
    const GOptionEntry own[] = {
        {"engine", 0, 0, G_OPTION_ARG_STRING_ARRAY, engines,
         "The algorithm, or several side by side, parted by commas (auto)", "NAMES"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &settings->jobs,
         "How many tasks at once (as many as the cores allow; on a daemon, " G_STRINGIFY(
             REMOTE_JOBS) ")",
         "N"},
        {"match", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->patterns,
         "Take only the tasks whose path in the folder fits; may be repeated", "PATTERN"},
        {"expected", 0, 0, G_OPTION_ARG_FILENAME, &settings->expected,
         "Hold verdicts against this table, with columns file, query and expected", "FILE"},
        {"only-listed", 0, 0, G_OPTION_ARG_NONE, &settings->is_only_listed,
         "Take only the tasks in that table", NULL},
        {"resume", 0, 0, G_OPTION_ARG_NONE, &settings->resumes,
         "Keep the runs that were finished before with the same options", NULL},
        {"rerun-unknown", 0, 0, G_OPTION_ARG_NONE, &settings->reruns_unknown,
         "Keep the tasks that were decided before, under any limits", NULL},
        {"journal", 0, 0, G_OPTION_ARG_FILENAME, &settings->journal,
         "Record runs in this file (one for each folder, in ~/.local/state/moxi)", "FILE"},
        {"csv", 0, 0, G_OPTION_ARG_FILENAME, &settings->csv, "Write the results as CSV", "FILE"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &settings->junit, "Write the results as JUnit XML",
         "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->folders, NULL, "DIR"},
    };
    g_autoptr(GArray) flags = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(flags, own, G_N_ELEMENTS(own));
    mx_connection_add_flags(&settings->connection, MX_SERVER_OPTIONAL | MX_SERVER_AWAITED, flags);

    g_autoptr(GPtrArray) offered = g_ptr_array_new();
    for (const mx_option *option = mx_option_table; option->name; option++)
        if (!g_strv_contains((const char *[]){"engine", "name", "explain", NULL}, option->name))
            g_ptr_array_add(offered, (char *)option->name);
    g_ptr_array_add(offered, NULL);
    return mx_flags_parse(summary, &g_array_index(flags, GOptionEntry, 0),
                          (const char *const *)offered->pdata, settings->options, words);
}

static void add_engines(GPtrArray *engines, const char *list)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++)
        if (*g_strstrip(*name) &&
            !g_ptr_array_find_with_equal_func(engines, *name, g_str_equal, NULL))
            g_ptr_array_add(engines, g_strdup(*name));
}

/* Time limits are in wall time, so more jobs than the cores can run would cost verdicts. */
static int default_jobs(const mx_batch_settings *settings, const mx_options *options)
{
    if (settings->connection.server)
        return REMOTE_JOBS;
    bool has_portfolio =
        g_ptr_array_find_with_equal_func(settings->engines, "auto", g_str_equal, NULL);
    return (int)CLAMP(g_get_num_processors() / (has_portfolio ? options->cores : 1), 1, MOST_JOBS);
}

static const char *complaint_about(const mx_batch_settings *settings)
{
    if (!settings->folders || settings->folders[1])
        return "expected one folder";
    if (settings->jobs < 1 || settings->jobs > MOST_JOBS)
        return "--jobs takes a number from 1 to " G_STRINGIFY(MOST_JOBS);
    if (settings->is_only_listed && !settings->expected)
        return "--only-listed needs --expected";
    if (settings->csv && !g_strcmp0(settings->csv, settings->junit))
        return "--csv and --junit cannot share a file";
    return NULL;
}

bool mx_batch_settings_parse(mx_batch_settings *settings, char **words)
{
    *settings = (mx_batch_settings){.engines = g_ptr_array_new_with_free_func(g_free),
                                    .options = json_object(),
                                    .jobs = JOBS_NOT_GIVEN};
    g_auto(GStrv) lists = NULL;
    if (!parse_flags(settings, &lists, words) || !mx_connection_settle(&settings->connection))
        return false;
    mx_options options;
    mx_options_init(&options);
    g_autofree char *invalid = NULL;
    bool is_valid = mx_options_from_json(&options, settings->options, &invalid);
    g_assert(is_valid);
    for (char **list = lists; list && *list; list++)
        add_engines(settings->engines, *list);
    if (settings->engines->len == 0)
        add_engines(settings->engines, options.engine);
    if (settings->jobs == JOBS_NOT_GIVEN)
        settings->jobs = default_jobs(settings, &options);
    mx_options_clear(&options);

    const char *complaint = complaint_about(settings);
    if (complaint)
        mx_flags_complain(complaint);
    return !complaint;
}

void mx_batch_settings_clear(mx_batch_settings *settings)
{
    g_strfreev(settings->folders);
    g_ptr_array_unref(settings->engines);
    g_strfreev(settings->patterns);
    g_free(settings->expected);
    g_free(settings->journal);
    g_free(settings->csv);
    g_free(settings->junit);
    json_decref(settings->options);
    mx_connection_clear(&settings->connection);
}
