#include "engine/run/events.h"

#include "proto/wire.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void mx_send(int descriptor, json_t *line)
{
    g_autofree char *text = mx_wire_dump(line);
    json_decref(line);
    size_t length = strlen(text) + 1;
    text[length - 1] = '\n';
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(descriptor, text + sent, length - sent);
        if (count < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        sent += (size_t)MAX(count, 0);
    }
}

void mx_emit(const char *event, json_t *fields)
{
    json_t *line = json_pack("{s:s}", "event", event);
    json_object_update_new(line, fields);
    mx_send(STDOUT_FILENO, line);
}

int mx_refuse_option(const char *option, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    mx_emit("error", json_pack("{s:i, s:o, s:o}", "status", 400, "detail", mx_wire_string(detail),
                               "option", mx_wire_string(option)));
    return MX_EXIT_REFUSED;
}

int mx_refuse_source(const char *source, const mx_fault *fault)
{
    mx_place place = {0};
    mx_place_move(&place, source, fault->offset);
    mx_emit("error", json_pack("{s:i, s:s, s:i, s:i}", "status", 422, "detail", fault->message,
                               "line", (int)place.line, "column", (int)place.column));
    return MX_EXIT_REFUSED;
}
