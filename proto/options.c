#include "proto/options.h"

#include <glib.h>
#include <string.h>

#define FIELD(field) .name = #field, .offset = offsetof(mx_options, field)

const mx_option mx_option_table[] = {
    {FIELD(engine), .type = MX_OPTION_TEXT, .initial = "auto", .least = 1, .most = 64,
     .placeholder = "NAME", .summary = "The algorithm; auto runs a portfolio"},
    {FIELD(timeout), .type = MX_OPTION_NUMBER, .initial = "60", .least = 0.001, .most = 2592000,
     .placeholder = "SECONDS", .summary = "Wall time, shared among the task's queries"},
    {FIELD(bound), .type = MX_OPTION_INTEGER, .least = 0, .most = INT32_MAX, .placeholder = "N",
     .summary = "Give up beyond this many transitions"},
    {FIELD(query), .type = MX_OPTION_TEXT, .least = 1, .most = 4096, .placeholder = "NAME",
     .summary = "Check only the queries of this name"},
    {FIELD(cores), .type = MX_OPTION_INTEGER, .initial = "2", .least = 1, .most = 256,
     .placeholder = "N", .summary = "How many engines may run at once"},
    {FIELD(memory), .type = MX_OPTION_INTEGER, .initial = "4096", .least = 16, .most = 1 << 24,
     .placeholder = "MIB", .summary = "Memory for all of the job's processes together"},
    {FIELD(name), .type = MX_OPTION_TEXT, .least = 1, .most = 1024, .placeholder = "TEXT",
     .summary = "A label for the job"},
    {FIELD(format), .type = MX_OPTION_TEXT, .least = 1, .most = 64, .placeholder = "NAME",
     .summary = "The task's format, in place of the one its content suggests"},
    {FIELD(semantics), .type = MX_OPTION_TEXT, .initial = "standard", .least = 1, .most = 64,
     .placeholder = "NAME",
     .summary = "standard, or strict: a trace's last state needs a successor"},
    {FIELD(explain), .type = MX_OPTION_INTEGER, .least = 1, .most = 10000, .placeholder = "N",
     .summary = "Tell the first N steps of the engine, which must be bmc, kind or ic3"},
    {FIELD(interval), .type = MX_OPTION_TEXT, .is_list = true, .least = 1, .most = 16384,
     .placeholder = "VAR:LOW..HIGH",
     .summary = "Replace the part that computes a variable with these bounds"},
    {FIELD(gradient), .type = MX_OPTION_TEXT, .is_list = true, .least = 1, .most = 16384,
     .placeholder = "VAR:D[/DT]",
     .summary = "The same, with the most that it changes in a step, or per unit of DT"},
    {FIELD(assume_bounds), .type = MX_OPTION_BOOLEAN, .initial = "false",
     .placeholder = "true|false",
     .summary = "Whether intervals and gradients are assumptions, which need no proof"},
    {FIELD(ltl), .type = MX_OPTION_TEXT, .is_list = true, .least = 1, .most = 16384,
     .placeholder = "FORMULA", .summary = "Check a temporal formula in place of the queries"},
    {FIELD(deadlock), .type = MX_OPTION_BOOLEAN, .initial = "false", .placeholder = "true|false",
     .summary = "Whether to seek a state with no successor, in place of the queries"},
    {FIELD(solver), .type = MX_OPTION_TEXT, .least = 1, .most = 64, .placeholder = "NAME",
     .summary = "Search and check with this SMT solver alone, such as cvc5"},
    {FIELD(check_with), .type = MX_OPTION_TEXT, .least = 1, .most = 64, .placeholder = "NAME",
     .summary = "Have this SMT solver check each proof"},
    {FIELD(cache), .type = MX_OPTION_BOOLEAN, .initial = "true", .placeholder = "true|false",
     .summary = "Whether a daemon may answer with the results of an earlier, equal job"},
    {0},
};

#define VALUE(type, options, option) G_STRUCT_MEMBER(type, options, (option)->offset)

static char *set_text(void *options, const mx_option *option, const char *text)
{
    const char *before = option->is_list ? VALUE(char *, options, option) : NULL;
    g_autofree char *whole = before ? g_strconcat(before, ",", text, NULL) : g_strdup(text);
    double length = (double)strlen(whole);
    if (length < option->least || length > option->most || !g_utf8_validate(text, -1, NULL))
        return g_strdup_printf("UTF-8 text of %.0f to %.0f bytes", option->least, option->most);
    g_free(VALUE(char *, options, option));
    VALUE(char *, options, option) = g_steal_pointer(&whole);
    return NULL;
}

static char *set_integer(void *options, const mx_option *option, const char *text)
{
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, (gint64)option->least, (gint64)option->most, &value,
                                  NULL))
        return g_strdup_printf("a whole number from %.0f to %.0f", option->least, option->most);
    VALUE(int64_t, options, option) = value;
    return NULL;
}

static char *set_number(void *options, const mx_option *option, const char *text)
{
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    /* strtod also takes "nan", "inf", hexadecimal and leading spaces. */
    bool decimal = *end == '\0' && text[strspn(text, "0123456789.eE+-")] == '\0';
    if (!decimal || value < option->least || value > option->most)
        return g_strdup_printf("a number from %.15g to %.15g", option->least, option->most);
    VALUE(double, options, option) = value;
    return NULL;
}

static char *set_boolean(void *options, const mx_option *option, const char *text)
{
    if (!g_str_equal(text, "true") && !g_str_equal(text, "false"))
        return g_strdup("true or false");
    VALUE(bool, options, option) = g_str_equal(text, "true");
    return NULL;
}

static const struct {
    const char *name;
    char *(*set)(void *options, const mx_option *option, const char *text);
} types[] = {
    [MX_OPTION_TEXT] = {"string", set_text},
    [MX_OPTION_INTEGER] = {"integer", set_integer},
    [MX_OPTION_NUMBER] = {"number", set_number},
    [MX_OPTION_BOOLEAN] = {"boolean", set_boolean},
};

char *mx_option_read(const mx_option *option, void *record, const char *text)
{
    return types[option->type].set(record, option, text);
}

void mx_options_init(mx_options *options)
{
    *options = (mx_options){0};
    for (const mx_option *option = mx_option_table; option->name; option++) {
        if (option->initial) {
            char *wanted = mx_option_read(option, options, option->initial);
            g_assert(!wanted);
        } else if (option->type == MX_OPTION_INTEGER) {
            VALUE(int64_t, options, option) = -1;
        } else if (option->type == MX_OPTION_NUMBER) {
            VALUE(double, options, option) = -1;
        }
    }
}

void mx_options_clear(mx_options *options)
{
    for (const mx_option *option = mx_option_table; option->name; option++) {
        if (option->type == MX_OPTION_TEXT)
            g_clear_pointer(&VALUE(char *, options, option), g_free);
    }
}

/* The last row if there is none. */
static const mx_option *option_named(const char *name)
{
    const mx_option *option = mx_option_table;
    while (option->name && strcmp(option->name, name) != 0)
        option++;
    return option;
}

bool mx_option_may_repeat(const char *name)
{
    return option_named(name)->is_list;
}

bool mx_options_set(mx_options *options, const char *name, const char *value, char **complaint)
{
    const mx_option *option = option_named(name);
    g_autofree char *message = NULL;
    if (option->name) {
        g_autofree char *wanted = mx_option_read(option, options, value);
        if (!wanted)
            return true;
        message = g_strdup_printf("option '%s' takes %s, not '%.64s'", name, wanted, value);
    } else {
        message = g_strdup_printf("unknown option '%.64s'", name);
    }
    *complaint = g_utf8_make_valid(message, -1);
    return false;
}

/* NULL if the option has no value. */
static json_t *value_to_json(const mx_options *options, const mx_option *option)
{
    if (option->type == MX_OPTION_TEXT)
        return json_string(VALUE(char *, options, option));
    if (option->type == MX_OPTION_BOOLEAN)
        return json_boolean(VALUE(bool, options, option));
    if (option->type == MX_OPTION_INTEGER) {
        int64_t value = VALUE(int64_t, options, option);
        return value < 0 ? NULL : json_integer(value);
    }
    double value = VALUE(double, options, option);
    return value < 0 ? NULL : json_real(value);
}

static char *json_to_text(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", json_number_value(value)));
}

char *mx_options_get(const mx_options *options, const mx_option *option)
{
    json_auto_t *value = value_to_json(options, option);
    return value ? json_to_text(value) : NULL;
}

json_t *mx_options_to_json(const mx_options *options)
{
    json_t *object = json_object();
    for (const mx_option *option = mx_option_table; option->name; option++) {
        json_t *value = value_to_json(options, option);
        if (value)
            json_object_set_new(object, option->name, value);
    }
    return object;
}

bool mx_options_from_json(mx_options *options, json_t *object, char **complaint)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value)
    {
        g_autofree char *text = json_to_text(value);
        if (!mx_options_set(options, name, text, complaint))
            return false;
    }
    return true;
}

json_t *mx_options_describe(void)
{
    mx_options defaults;
    mx_options_init(&defaults);
    json_t *rows = json_array();
    for (const mx_option *option = mx_option_table; option->name; option++) {
        json_t *row = json_pack("{s:s, s:s, s:s, s:o*}", "name", option->name, "type",
                                types[option->type].name, "summary", option->summary, "default",
                                value_to_json(&defaults, option));
        if (option->type == MX_OPTION_INTEGER || option->type == MX_OPTION_NUMBER) {
            json_object_set_new(row, "minimum", json_real(option->least));
            json_object_set_new(row, "maximum", json_real(option->most));
        }
        json_array_append_new(rows, row);
    }
    mx_options_clear(&defaults);
    return rows;
}
