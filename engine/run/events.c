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

int mx_emit_document(const char *media_type, const GString *text)
{
    mx_emit("document",
            json_pack("{s:s, s:o}", "media_type", media_type, "text", mx_wire_string(text->str)));
    return EXIT_SUCCESS;
}

json_t *mx_place_to_json(const char *source, const mx_fault *fault)
{
    mx_place place = {0};
    mx_place_move(&place, source, fault->offset);
    return json_pack("{s:i, s:i}", "line", (int)place.line, "column", (int)place.column);
}

/* Releases `fields`. */
static int refuse(int status, const char *detail, json_t *fields)
{
    json_t *error = json_pack("{s:i, s:o}", "status", status, "detail", mx_wire_string(detail));
    json_object_update_new(error, fields);
    mx_emit("error", error);
    return MX_EXIT_REFUSED;
}

int mx_refuse_option(const char *option, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return refuse(400, detail, json_pack("{s:o}", "option", mx_wire_string(option)));
}

int mx_refuse_absent(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return refuse(404, detail, json_object());
}

int mx_refuse_source(const char *source, const mx_fault *fault)
{
    return refuse(422, fault->message, mx_place_to_json(source, fault));
}

int mx_refuse_evidence(const char *source, const mx_fault *fault)
{
    json_t *place = mx_place_to_json(source, fault);
    json_object_set_new(place, "in", json_string("evidence"));
    return refuse(422, fault->message, place);
}
