#include "server/access/command.h"

#include "proto/problem.h"
#include "server/access/roster.h"
#include "server/access/tokens.h"
#include "server/settings.h"

#include <errno.h>
#include <grp.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    GPtrArray *names;
    char *list; /* the class list's path, or NULL */
    gboolean is_admin;
    gint64 number; /* 0 for none */
    GString *output;
} token_order;

static void append_cell(GString *csv, const char *text)
{
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(csv, strpbrk(text, "\",;") ? "\"%s\"" : "%s", cell->str);
}

static void create(mx_db *db, const token_order *order)
{
    if (order->list)
        g_string_append(order->output, "name,token\n");
    for (guint i = 0; i < order->names->len; i++) {
        const char *name = order->names->pdata[i];
        if (mx_tokens_count(db, name) > 0)
            g_printerr("moxid: '%s' already has a token; both show the same jobs\n", name);
        g_autofree char *token = mx_tokens_create(db, name, order->is_admin);
        if (order->list)
            append_cell(order->output, name);
        g_string_append_printf(order->output, "%s%s\n", order->list ? "," : "", token);
    }
}

static void list(mx_db *db, const token_order *order)
{
    mx_tokens_list(db, order->output);
}

static void revoke_tokens(mx_db *db, const token_order *order)
{
    if (order->number && !mx_tokens_revoke(db, NULL, order->number))
        mx_db_fail(db, mx_problem_new(404, "no token has the ID %" G_GINT64_FORMAT, order->number));
    for (guint i = 0; i < order->names->len; i++) {
        const char *name = order->names->pdata[i];
        if (!mx_tokens_revoke(db, name, 0))
            mx_db_fail(db, mx_problem_new(404, "'%s' has no token; nothing was revoked", name));
    }
}

typedef void token_action(mx_db *db, const token_order *order);

/* NULL unless `words` and the flags make one of the forms in the help. */
static token_action *choose(const token_order *order, char **words)
{
    if (!words[0])
        return NULL;
    guint count = g_strv_length(words + 1);
    guint sources = (count > 0) + (order->list != NULL) + (order->number != 0);
    if (g_str_equal(words[0], "create"))
        return sources == 1 && count <= 1 && !order->number ? create : NULL;
    if (g_str_equal(words[0], "revoke"))
        return sources == 1 && !order->is_admin ? revoke_tokens : NULL;
    return g_str_equal(words[0], "list") && sources == 0 && !order->is_admin ? list : NULL;
}

/* Files that root made in the folder would lock out the daemon, which runs as its owner. */
static json_t *enter_folder(const char *folder, bool may_make)
{
    struct stat facts;
    if ((may_make && g_mkdir_with_parents(folder, 0700) != 0) || chdir(folder) != 0 ||
        stat(".", &facts) != 0 ||
        (geteuid() == 0 && facts.st_uid != 0 &&
         (setgroups(0, NULL) != 0 || setgid(facts.st_gid) != 0 || setuid(facts.st_uid) != 0)))
        return mx_problem_new(500, "cannot use the data folder %s: %s", folder, g_strerror(errno));
    return NULL;
}

static json_t *carry_out(token_action *action, const token_order *order, const char *folder)
{
    json_t *problem = enter_folder(folder, action == create);
    mx_db *db = problem ? NULL : mx_tokens_open(".", &problem);
    if (!db)
        return problem;
    mx_db_begin(db, true);
    action(db, order);
    problem = mx_db_end(db);
    mx_db_close(db);
    if (!problem && (fputs(order->output->str, stdout) == EOF || fflush(stdout) != 0))
        return mx_problem_of_errno(errno, "write to standard output");
    return problem;
}

json_t *mx_token_command(char ***words)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) output = g_string_new(NULL);
    token_order order = {.names = names, .output = output};
    const GOptionEntry flags[] = {
        {"admin", 0, 0, G_OPTION_ARG_NONE, &order.is_admin,
         "Make tokens that see and control everybody's jobs", NULL},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &order.list,
         "A class list: a name on each line, or CSV with a column called name", "FILE"},
        {"id", 0, 0, G_OPTION_ARG_INT64, &order.number, "One token, by its ID in the list", "N"},
        G_OPTION_ENTRY_NULL,
    };
    const mx_command_line command = {
        .operands = "create|list|revoke [NAME...]",
        .summary =
            "Manages who may use the daemon. Changes hold at once, while it runs.\n\n"
            "  create NAME           Print a new token for this user\n"
            "  create --from FILE    Print CSV of a class list's names and their new tokens\n"
            "  list                  Show who has tokens\n"
            "  revoke NAME...        Revoke all tokens of these users; or use --from or --id",
        .epilogue = "Once a token has been made, the daemon serves nobody without one.\n",
        .flags = flags,
        .role = MX_ROLE_TOKEN,
    };
    mx_settings settings;
    json_t *problem = mx_settings_read(&settings, &command, words);
    token_action *action = problem ? NULL : choose(&order, *words + 1);
    if (action) {
        for (char **word = *words + 2; *word && !problem; word++)
            problem = mx_roster_add(names, *word);
        if (order.list)
            problem = mx_roster_read(names, order.list);
        if (!problem)
            problem = carry_out(action, &order, settings.data);
    } else if (!problem) {
        problem =
            mx_problem_new(400, "expected create NAME, create --from FILE, list or revoke NAME");
    }
    g_free(order.list);
    mx_settings_clear(&settings);
    return problem;
}
