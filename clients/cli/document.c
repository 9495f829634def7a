#include "clients/cli/document.h"

#include "clients/cli/terminal.h"
#include "proto/call.h"
#include "proto/wire.h"

#include <errno.h>

bool mx_document_ask(const char *command, json_t *options, json_t *flags, int task,
                     GBytes *evidence, json_t **reply)
{
    mx_options values;
    mx_options_init(&values);
    /* Evidence has semantics of its own, which only a flag overrides. */
    g_clear_pointer(&values.semantics, g_free);
    g_autofree char *complaint = NULL;
    bool valid = mx_options_from_json(&values, options, &complaint);
    g_assert(valid);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (void *item = json_object_iter(flags); item; item = json_object_iter_next(flags, item))
        g_ptr_array_add(words, g_strdup_printf("--%s=%s", json_object_iter_key(item),
                                               json_string_value(json_object_iter_value(item))));
    /* Only these commands run a solver and can take long, so only they are given the job's time. */
    bool solves = g_str_equal(command, "verify") || g_str_equal(command, "bounds");
    mx_call_question question = {.command = command,
                                 .options = &values,
                                 .flags = words,
                                 .input = task,
                                 .cancel = -1,
                                 .evidence = evidence,
                                 .seconds = solves ? values.timeout : 0};
    mx_call_status status = mx_call_put(&question, reply);
    mx_options_clear(&values);
    return status == MX_CALL_DONE;
}

mx_exit mx_document_write(const char *path, const GString *content)
{
    if (g_str_equal(path, "-")) {
        fwrite(content->str, 1, content->len, stdout);
        return MX_EXIT_SUCCESS;
    }
    /* In place, since the path may be a pipe or a device. */
    FILE *file = fopen(path, "we");
    bool is_written = file && fwrite(content->str, 1, content->len, file) == content->len;
    if (file && fclose(file) == 0 && is_written)
        return MX_EXIT_SUCCESS;
    mx_terminal_line(stderr, "%s: cannot write: %s", path, g_strerror(errno));
    return MX_EXIT_FAILURE;
}
