#include "tests/api/support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    void *thing;
    GDestroyNotify release;
} kept_thing;

static GQueue kept;

void *mx_scratch_keep(void *thing, GDestroyNotify release)
{
    g_queue_push_head(&kept, g_memdup2(&(kept_thing){thing, release}, sizeof(kept_thing)));
    return thing;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *facts,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(path);
}

void mx_scratch_open(void)
{
    const char *folder = mx_scratch_keep(g_dir_make_tmp("moxid-test-XXXXXX", NULL), remove_folder);
    cr_assert_eq(chdir(folder), 0);
    g_setenv("no_proxy", "*", TRUE);
}

void mx_scratch_close(void)
{
    for (kept_thing *next; (next = g_queue_pop_head(&kept));) {
        next->release(next->thing);
        g_free(next);
    }
}

static void release_json(void *value)
{
    json_decref(value);
}

json_t *mx_scratch_json(json_t *value)
{
    return mx_scratch_keep(value, release_json);
}

const char *mx_scratch_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return mx_scratch_keep(text, g_free);
}

const char *mx_scratch_read(const char *path)
{
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return mx_scratch_keep(text, g_free);
}

void mx_scratch_write(const char *path, const char *text)
{
    cr_assert(g_file_set_contents(path, text, -1, NULL), "cannot write %s", path);
}

const char *mx_task_path(const char *name)
{
    return mx_scratch_format("%s/tasks/%s", MX_TEST_SOURCE, name);
}

const char *mx_task(const char *name)
{
    return mx_scratch_read(mx_task_path(name));
}

const char *mx_task_with_variable(const char *variable, int queries)
{
    GString *task = g_string_new(NULL);
    g_string_printf(
        task, "(define-system main :output ((%s Bool)))\n(check-system main :reachable (r %s)",
        variable, variable);
    for (int i = 0; i < queries; i++)
        g_string_append_printf(task, " :query (q%d (r))", i);
    return mx_scratch_keep(g_string_free(g_string_append(task, ")\n"), FALSE), g_free);
}

json_t *mx_parse(const char *text)
{
    const char *json = g_strdelimit((char *)mx_scratch_format("%s", text), "'", '"');
    json_t *value = mx_scratch_json(json_loads(json, JSON_DECODE_ANY, NULL));
    cr_assert_not_null(value, "not JSON: %s", json);
    return value;
}

json_t *mx_at(json_t *value, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, "/", -1);
    for (char **key = keys; *key; key++)
        value = json_is_array(value) ? json_array_get(value, g_ascii_strtoull(*key, NULL, 10))
                                     : json_object_get(value, *key);
    return value;
}

void mx_assert_at(json_t *value, const char *path, const char *expected, const char *file, int line)
{
    const json_t *wanted = mx_parse(expected);
    cr_assert(json_equal(mx_at(value, path), wanted), "%s:%d: %s is not %s in %.2000s", file, line,
              path, expected,
              value ? (char *)mx_scratch_keep(mx_wire_dump(value), g_free) : "nothing");
}

void mx_assert_has(const char *text, const char *part, const char *file, int line)
{
    cr_assert(strstr(text, part), "%s:%d: no \"%s\" in: %.2000s", file, line, part, text);
}
