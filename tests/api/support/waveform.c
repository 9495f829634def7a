#include "tests/api/support/waveform.h"

static const char *next_word(char **rest)
{
    const char *word = strtok_r(NULL, " \n\t", rest);
    cr_assert_not_null(word, "the waveform ends early");
    return word;
}

/* Signals that share a code share one object of changes. */
static void read_declarations(char *text, char **rest, json_t *signals, json_t *by_code)
{
    g_autoptr(GString) path = g_string_new("");
    for (const char *word = strtok_r(text, " \n\t", rest); !g_str_equal(word, "$enddefinitions");
         word = next_word(rest)) {
        if (g_str_equal(word, "$scope")) {
            next_word(rest);
            g_string_append_printf(path, "%s ", next_word(rest));
        } else if (g_str_equal(word, "$upscope")) {
            const char *space = g_strrstr_len(path->str, (gssize)path->len - 1, " ");
            g_string_truncate(path, space ? (gsize)(space + 1 - path->str) : 0);
        } else if (g_str_equal(word, "$var")) {
            next_word(rest);
            next_word(rest);
            const char *code = next_word(rest);
            if (!json_object_get(by_code, code))
                json_object_set_new(by_code, code, json_object());
            json_object_set(signals, mx_scratch_format("%s%s", path->str, next_word(rest)),
                            json_object_get(by_code, code));
        }
    }
}

json_t *mx_waveform_read(const char *text)
{
    json_t *signals = mx_scratch_json(json_object()), *by_code = mx_scratch_json(json_object());
    char *rest = NULL;
    read_declarations(mx_scratch_keep(g_strdup(text), g_free), &rest, signals, by_code);
    const char *time = "0";
    for (const char *word; (word = strtok_r(NULL, " \n\t", &rest));) {
        time = *word == '#' ? word + 1 : time;
        if (strchr("#$", *word))
            continue;
        bool is_scalar = !strchr("bs", *word);
        g_autofree char *value = is_scalar ? g_strndup(word, 1) : g_strcompress(word + 1);
        json_t *changes = json_object_get(by_code, is_scalar ? word + 1 : next_word(&rest));
        cr_assert_eq(json_object_set_new(changes, time, json_string(value)), 0, "%s", word);
    }
    return signals;
}
