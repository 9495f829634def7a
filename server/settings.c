#include "server/settings.h"

#include "proto/options.h"
#include "proto/problem.h"
#include "proto/protocol.h"

#include <limits.h>
#include <string.h>

#define GROUP "moxid"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* libuv's pool has at most 1,024 threads, and express slots, short calls and relays need some. */
#define MOST_WORKERS 1000

typedef struct {
    mx_option value;
    bool is_path;  /* in a file, it is relative to that file's folder */
    bool is_list;  /* its flag may be repeated */
    mx_role roles; /* that have it as a flag; 0 for the daemon alone */
} setting;

#define ROW(key, field, kind, what, text, ...)                                                     \
    {                                                                                              \
        .name = (key), .offset = offsetof(mx_settings, field), .type = (kind),                     \
        .placeholder = (what), .summary = (text), __VA_ARGS__                                      \
    }
#define TEXT(key, field, what, start, text)                                                        \
    ROW(key, field, MX_OPTION_TEXT, what, text, .initial = (start), .least = 1, .most = PATH_MAX)
#define INTEGER(key, field, what, start, low, high, text)                                          \
    ROW(key, field, MX_OPTION_INTEGER, what, text, .initial = (start), .least = (low),             \
        .most = (high))
#define NUMBER(key, field, what, start, low, high, text)                                           \
    ROW(key, field, MX_OPTION_NUMBER, what, text, .initial = (start), .least = (low),              \
        .most = (high))
#define SWITCH(key, field, text) ROW(key, field, MX_OPTION_BOOLEAN, NULL, text, .initial = NULL)
#define BOTH_SERVICES (MX_ROLE_DAEMON | MX_ROLE_WORKER)

/* A number with no default is 0 until it is set. */
static const setting table[] = {
    {.value = TEXT("listen", listen, "HOST:PORT", "127.0.0.1:8080",
                   "Where to serve; port 0 takes a free one")},
    {TEXT("data", data, "DIR", "moxid-data", "Where to keep jobs and tokens"), .is_path = true,
     .roles = MX_ROLE_DAEMON | MX_ROLE_TOKEN},
    {TEXT("lessons", lessons, "DIR", NULL, "More lessons for the IDE, one in each subfolder"),
     .is_path = true},
    {TEXT("solvers", solvers, "NAME=COMMAND;...", NULL, "More SMT solvers that a job can name"),
     .roles = BOTH_SERVICES},
    {INTEGER("workers", workers, "N", NULL, 0, MOST_WORKERS,
             "How many jobs run at once on this machine (half the cores, at least 2)"),
     .roles = BOTH_SERVICES},
    {INTEGER("express-slots", express_slots, "N", "2", 0, 12,
             "How many waiting jobs get their short first try at once"),
     .roles = BOTH_SERVICES},
    {.value = NUMBER("express-seconds", express_seconds, "SECONDS", "0.5", 0.01, 600,
                     "How long that try lasts while others wait for theirs")},

    {TEXT("nats", nats, "URL", NULL,
          "The cluster's broker: nats://[USER:PASSWORD@]HOST:PORT, or tls://"),
     .roles = BOTH_SERVICES},
    {TEXT("nats-credentials", nats_credentials, "FILE", NULL, "A .creds file for the broker"),
     .is_path = true, .roles = BOTH_SERVICES},
    {TEXT("nats-ca", nats_ca, "FILE", NULL,
          "Require TLS of the broker, and trust these PEM certificates"),
     .is_path = true, .roles = BOTH_SERVICES},
    {TEXT("nats-cert", nats_cert, "FILE", NULL, "Show the broker this PEM certificate chain"),
     .is_path = true, .roles = BOTH_SERVICES},
    {TEXT("nats-key", nats_key, "FILE", NULL, "That certificate's private key, as PEM"),
     .is_path = true, .roles = BOTH_SERVICES},
    {TEXT("cluster", cluster, "NAME", "moxid", "Keeps apart the daemons that share a broker"),
     .roles = BOTH_SERVICES},
    {ROW("worker-name", worker_name, MX_OPTION_TEXT, "NAME",
         "What the daemon calls this worker (its host name)", .least = 1, .most = 200),
     .roles = MX_ROLE_WORKER},
    {.value = INTEGER("worker-timeout", worker_timeout, "SECONDS", "8", 3, 3600,
                      "Give a silent worker's jobs to others after this long")},

    {.value = SWITCH("allow-anonymous", allow_anonymous,
                     "Serve beyond loopback even if no token has been made")},
    {.value = TEXT("public-url", public_url, "URL", NULL,
                   "The address that users reach through a proxy")},
    {TEXT("allow-origin", allow_origin, "ORIGIN", NULL,
          "Let this site's pages use the API; may be repeated"),
     .is_list = true},
    {TEXT("tls-cert", tls_cert, "FILE", NULL, "Serve HTTPS with this PEM certificate chain"),
     .is_path = true},
    {TEXT("tls-key", tls_key, "FILE", NULL, "The certificate's private key, as PEM"),
     .is_path = true},

    {.value = INTEGER("max-queued", max_queued, "N", "10000", 1, 1e7,
                      "How many jobs one user may have waiting")},
    {.value = INTEGER("max-running", max_running, "N", NULL, 1, MOST_WORKERS,
                      "How many workers one user may hold (all)")},
    {.value = NUMBER("max-timeout", max_timeout, "SECONDS", NULL, 0.001, 2592000,
                     "The largest timeout of a job (30 days)")},
    {.value = INTEGER("max-cores", max_cores, "N", NULL, 1, 256, "The most cores of a job (256)")},
    {.value = INTEGER("max-memory", max_memory, "MIB", NULL, 16, 1 << 24,
                      "The most memory of a job (no limit)")},
    {.value = INTEGER("max-attempts", max_attempts, "N", "5", 1, 1000,
                      "Give a job up when moxid or a worker has died this often while running it")},

    {.value = INTEGER("max-connections", max_connections, "N", "8192", 4, 1e6,
                      "Past this, the client with the most connections loses one")},
    {.value = INTEGER("idle-timeout", idle_timeout, "SECONDS", "60", 1, 86400,
                      "Close a connection whose client is silent or gone for this long")},
    {.value = INTEGER("min-free", min_free, "MIB", "64", 0, 1 << 30,
                      "Accept no job while the disk has less room than this")},
    {.value = NUMBER("retention-days", retention_days, "DAYS", NULL, 0, 36500,
                     "Delete jobs this long after they finish (never)")},
};

static const setting *setting_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (g_str_equal(table[i].value.name, name))
            return &table[i];
    }
    return NULL;
}

/* `place` goes before the setting's name in a complaint. */
static json_t *apply(mx_settings *settings, const setting *row, const char *text, const char *place)
{
    g_autofree char *wanted = mx_option_read(&row->value, settings, text);
    return wanted ? mx_problem_new(400, "%s%s takes %s, not '%.64s'", place, row->value.name,
                                   wanted, text)
                  : NULL;
}

static json_t *apply_key(mx_settings *settings, GKeyFile *keys, const char *key, const char *path)
{
    const setting *row = setting_named(key);
    if (!row)
        return mx_problem_new(400, "%s: unknown setting '%.64s'", path, key);
    g_autofree char *line = g_strstrip(g_key_file_get_value(keys, GROUP, key, NULL));
    size_t length = strlen(line);
    bool is_quoted = length >= 2 && strchr("\"'", line[0]) && line[length - 1] == line[0];
    g_autofree char *text = is_quoted ? g_strndup(line + 1, length - 2) : g_strdup(line);
    if (!*text)
        return NULL;
    g_autofree char *file = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *whole = row->is_path ? g_canonicalize_filename(text, folder) : NULL;
    g_autofree char *place = g_strconcat(path, ": ", NULL);
    return apply(settings, row, whole ? whole : text, place);
}

static json_t *apply_file(mx_settings *settings, const char *path)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, &length, &error))
        return mx_problem_new(400, "%s", error->message);
    if (memchr(text, '\0', length))
        return mx_problem_new(400, "%s: not UTF-8 text", path);
    size_t start = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!g_key_file_load_from_data(keys, text + start, length - start, G_KEY_FILE_NONE, &error))
        return mx_problem_new(400, "%s: %s (settings are KEY=VALUE lines after [" GROUP "])", path,
                              error->message);

    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    for (char **group = groups; *group; group++) {
        if (!g_str_equal(*group, GROUP))
            return mx_problem_new(400, "%s: settings go under [" GROUP "], not [%.64s]", path,
                                  *group);
    }
    g_auto(GStrv) names = g_key_file_get_keys(keys, GROUP, NULL, NULL);
    json_t *problem = NULL;
    for (char **name = names; name && *name && !problem; name++)
        problem = apply_key(settings, keys, *name, path);
    return problem;
}

/* `flag` is the setting's name, after two dashes. `given` maps rows to texts. */
static gboolean take_flag(const char *flag, const char *value, void *given,
                          G_GNUC_UNUSED GError **error)
{
    const setting *row = setting_named(flag + 2);
    const char *earlier = row->is_list ? g_hash_table_lookup(given, row) : NULL;
    g_hash_table_insert(given, (void *)row,
                        earlier ? g_strjoin(" ", earlier, value, NULL)
                                : g_strdup(value ? value : "true"));
    return TRUE;
}

static void add_flag(GOptionGroup *group, const mx_option *value, GStringChunk *texts)
{
    g_autofree char *help = value->initial
                                ? g_strdup_printf("%s (%s)", value->summary, value->initial)
                                : g_strdup(value->summary);
    /* As a file name, the value is passed on as it is, whatever the locale. */
    GOptionEntry flag = {.long_name = value->name,
                         .flags = value->type == MX_OPTION_BOOLEAN ? G_OPTION_FLAG_NO_ARG
                                                                   : G_OPTION_FLAG_FILENAME,
                         .arg = G_OPTION_ARG_CALLBACK,
                         .arg_data = take_flag,
                         .description = g_string_chunk_insert(texts, help),
                         .arg_description = value->placeholder};
    g_option_group_add_entries(group, (GOptionEntry[]){flag, G_OPTION_ENTRY_NULL});
}

static json_t *parse_flags(const mx_command_line *command, char ***words, GHashTable *given,
                           char **config)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    GOptionGroup *group = g_option_group_new("", "", "", given, NULL);
    const GOptionEntry common[] = {{"config", 0, 0, G_OPTION_ARG_FILENAME, config,
                                    "Read settings from this file; flags override it", "FILE"},
                                   G_OPTION_ENTRY_NULL};
    g_option_group_add_entries(group, common);
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (command->role & (table[i].roles ? table[i].roles : MX_ROLE_DAEMON))
            add_flag(group, &table[i].value, texts);
    }
    g_option_group_add_entries(group, command->flags);

    g_autoptr(GOptionContext) parser = g_option_context_new(command->operands);
    g_option_context_set_summary(parser, command->summary);
    g_option_context_set_description(parser, command->epilogue);
    g_option_context_set_main_group(parser, group);
    g_autoptr(GError) error = NULL;
    return g_option_context_parse_strv(parser, words, &error)
               ? NULL
               : mx_problem_new(400, "%s", error->message);
}

json_t *mx_settings_read(mx_settings *settings, const mx_command_line *command, char ***words)
{
    /* A job takes two cores unless it asks otherwise. */
    *settings = (mx_settings){.workers = CLAMP(g_get_num_processors() / 2, 2, MOST_WORKERS)};
    g_autoptr(GHashTable) given = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree char *config = NULL;
    json_t *problem = parse_flags(command, words, given, &config);

    for (size_t i = 0; i < G_N_ELEMENTS(table) && !problem; i++) {
        if (table[i].value.initial)
            problem = apply(settings, &table[i], table[i].value.initial, "");
    }
    if (config && !problem)
        problem = apply_file(settings, config);
    for (size_t i = 0; i < G_N_ELEMENTS(table) && !problem; i++) {
        const char *text = g_hash_table_lookup(given, &table[i]);
        if (text)
            problem = apply(settings, &table[i], text, "--");
    }
    if (settings->workers == 0)
        settings->express_slots = 0;
    if (settings->solvers) /* every engine inherits it */
        g_setenv(MX_SOLVERS_VARIABLE, settings->solvers, TRUE);
    return problem;
}

void mx_settings_clear(mx_settings *settings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (table[i].value.type == MX_OPTION_TEXT)
            g_clear_pointer(&G_STRUCT_MEMBER(char *, settings, table[i].value.offset), g_free);
    }
}
