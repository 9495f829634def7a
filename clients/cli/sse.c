#include "clients/cli/sse.h"

#include <string.h>

/* `event` is cut up in place. */
static void dispatch(mx_sse *reader, char *event)
{
    const char *kind = "";
    json_auto_t *data = NULL;
    for (char *line; (line = strsep(&event, "\n"));) {
        const char *field = strsep(&line, ":");
        const char *value = line ? line + (*line == ' ') : "";
        if (g_str_equal(field, "id"))
            reader->last_id = g_ascii_strtoll(value, NULL, 10);
        else if (g_str_equal(field, "event"))
            kind = value;
        else if (g_str_equal(field, "data") && !data)
            data = json_loads(value, 0, NULL);
    }
    if (!data)
        return;
    reader->finished = reader->finished || g_str_equal(kind, "done");
    reader->listener(kind, data, reader->context);
}

void mx_sse_read(GString *text, void *context)
{
    mx_sse *reader = context;
    size_t used = 0;
    for (char *end;
         (end = memmem(text->str + reader->searched, text->len - reader->searched, "\n\n", 2));) {
        *end = '\0';
        dispatch(reader, text->str + used);
        used = reader->searched = (size_t)(end - text->str) + 2;
    }
    g_string_erase(text, 0, (gssize)used);
    /* A result can be many megabytes, which must not be searched again with each piece. */
    reader->searched = text->len > 0 ? text->len - 1 : 0;
}
