/* The folders are read at each request, so that a teacher's changes show at once. */
#include "server/api/lessons.h"

#include "proto/wire.h"

#include <string.h>
#include <sys/stat.h>

/* These requests take turns as one user, with a name that no token can have. */
#define EVERYBODY "@lessons"
#define LARGEST_FILE_BYTES (1 << 20)

typedef struct {
    mx_request *request;
    mx_work work;
    GString *json;
} reading;

static int compare_names(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(left, right);
}

static bool is_hidden(const char *name)
{
    return name[0] == '.' || !g_utf8_validate(name, -1, NULL);
}

static json_t *read_files(const char *folder)
{
    json_t *files = json_object();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        struct stat facts;
        if (!is_hidden(name) && g_ascii_strncasecmp(name, "solution", strlen("solution")) != 0 &&
            stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
            facts.st_size <= LARGEST_FILE_BYTES && g_file_get_contents(path, &text, NULL, NULL))
            json_object_set_new(files, name, mx_wire_string(text));
    }
    return files;
}

/* Adds each subfolder's path to `lessons`, under its name. */
static void find_lessons(GTree *lessons, const char *folder)
{
    g_autoptr(GDir) listing = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!is_hidden(name) && g_file_test(path, G_FILE_TEST_IS_DIR))
            g_tree_insert(lessons, g_strdup(name), g_steal_pointer(&path));
    }
}

static gboolean add_lesson(void *name, void *path, void *list)
{
    json_array_append_new(list, json_pack("{s:s, s:o}", "id", name, "files", read_files(path)));
    return FALSE;
}

static void read_lessons(G_GNUC_UNUSED int cancel, void *context)
{
    reading *lessons = context;
    const mx_services *services = lessons->request->services;
    g_autoptr(GTree) found = g_tree_new_full(compare_names, NULL, g_free, g_free);
    g_autofree char *built_in = g_build_filename(services->shared_files, "lessons", NULL);
    find_lessons(found, built_in);
    find_lessons(found, services->settings->lessons);

    json_auto_t *reply = json_pack("{s:[]}", "lessons");
    g_tree_foreach(found, add_lesson, json_object_get(reply, "lessons"));
    g_autofree char *text = mx_wire_dump(reply);
    lessons->json = g_string_new(text);
}

static void reply_with_lessons(bool ran, void *context)
{
    reading *lessons = context;
    lessons->request->on_close = NULL;
    if (ran)
        mx_request_reply_text(lessons->request, 200, lessons->json);
    mx_request_unref(lessons->request);
    g_free(lessons);
}

static void abandon(void *context)
{
    mx_lane_cancel(&((reading *)context)->work);
}

void mx_lessons_get(mx_request *request)
{
    reading *lessons = g_new0(reading, 1);
    lessons->request = mx_request_ref(request);
    lessons->work = (mx_work){.run = read_lessons,
                              .done = reply_with_lessons,
                              .context = lessons,
                              .user = g_intern_static_string(EVERYBODY)};
    request->on_close = abandon;
    request->close_context = lessons;
    mx_lane_push(request->services->short_lane, &lessons->work);
}
