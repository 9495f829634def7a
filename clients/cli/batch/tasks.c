#include "clients/cli/batch/tasks.h"

#include "proto/problem.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>

static const char *const endings[] = {".moxi", ".json", ".btor2", ".btor",
                                      ".aig",  ".aag",  ".vmt",   NULL};

static bool is_task_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(endings, ending);
}

static void add_if_matching(const mx_task_search *search, const char *file, GPtrArray *files)
{
    bool matches = !search->patterns;
    for (char *const *pattern = search->patterns; !matches && *pattern; pattern++)
        matches = fnmatch(*pattern, file, FNM_LEADING_DIR) == 0;
    if (matches)
        g_ptr_array_add(files, g_strdup(file));
}

/* Benchmark sets are often made of links, so they are followed; fts keeps out of cycles. */
static json_t *walk(const mx_task_search *search, GPtrArray *files)
{
    g_autofree char *root = g_build_filename(search->folder, ".", NULL);
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL);
    if (!tree)
        return mx_problem_of_errno(errno, "search the folder");
    json_t *problem = NULL;
    for (FTSENT *entry; !problem && (entry = fts_read(tree));) {
        const char *file = entry->fts_level > 0 ? entry->fts_path + strlen(root) + 1 : ".";
        int kind = entry->fts_info;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            problem = mx_problem_new(400, "cannot read %s: %s", file, g_strerror(entry->fts_errno));
        else if ((kind == FTS_F || kind == FTS_SLNONE) && is_task_name(entry->fts_name) &&
                 !(search->listed && g_hash_table_contains(search->listed, file)))
            add_if_matching(search, file, files);
    }
    fts_close(tree);
    return problem;
}

static int by_name(gconstpointer one, gconstpointer other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *mx_tasks_find(const mx_task_search *search, json_t **problem)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) listed = search->listed ? g_hash_table_get_keys(search->listed) : NULL;
    for (const GList *file = listed; file; file = file->next)
        add_if_matching(search, file->data, files);
    *problem = search->is_only_listed ? NULL : walk(search, files);
    if (!*problem && files->len == 0) {
        g_autofree char *known = g_strjoinv(" ", (char **)endings);
        *problem = search->patterns
                       ? mx_problem_new(400, "no task's path in this folder fits --match")
                       : mx_problem_new(400, "no file here ends in one of: %s", known);
    }
    g_ptr_array_sort(files, by_name);
    return *problem ? NULL : g_steal_pointer(&files);
}
