#include "clients/cli/flags.h"

#include "clients/cli/terminal.h"
#include "proto/options.h"

void mx_flags_complain(const char *complaint)
{
    mx_terminal_line(stderr, "moxi: %s; see %s --help", complaint, g_get_prgname());
}

/* `flag` is the option's name, after two dashes. */
static gboolean take_option(const char *flag, const char *value, void *options, GError **error)
{
    const char *name = flag + 2;
    mx_options scratch;
    mx_options_init(&scratch);
    g_autofree char *complaint = NULL;
    /* The joined list is what the job gets, so that is what has to be valid. */
    const char *before = json_string_value(json_object_get(options, name));
    g_autofree char *whole = before && mx_option_may_repeat(name)
                                 ? g_strconcat(before, ",", value, NULL)
                                 : g_strdup(value);
    if (mx_options_set(&scratch, name, whole, &complaint))
        json_object_set_new(options, name, json_string(whole));
    else
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, complaint);
    mx_options_clear(&scratch);
    return !complaint;
}

static void add_option_flags(GOptionGroup *group, const char *const *offered, GStringChunk *texts)
{
    for (const mx_option *option = mx_option_table; option->name; option++) {
        if (offered && !g_strv_contains(offered, option->name))
            continue;
        g_autofree char *help = option->initial
                                    ? g_strdup_printf("%s (%s)", option->summary, option->initial)
                                    : g_strdup(option->summary);
        /* As a file name, the value is passed on as it is, whatever the locale. */
        GOptionEntry flag = {option->name,          0,           G_OPTION_FLAG_FILENAME,
                             G_OPTION_ARG_CALLBACK, take_option, g_string_chunk_insert(texts, help),
                             option->placeholder};
        g_option_group_add_entries(group, (GOptionEntry[]){flag, G_OPTION_ENTRY_NULL});
    }
}

bool mx_flags_parse(const char *summary, const GOptionEntry *flags, const char *const *offered,
                    json_t *options, char **words)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    GOptionGroup *group = g_option_group_new("", "", "", options, NULL);
    g_option_group_add_entries(group, flags);
    add_option_flags(group, offered, texts);
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_summary(parser, summary);
    g_option_context_set_main_group(parser, group);

    g_auto(GStrv) left = g_strdupv(words);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse_strv(parser, &left, &error))
        return true;
    mx_flags_complain(error->message);
    return false;
}
