#include "proto/wire.h"

#include <string.h>

static int append(const char *bytes, size_t length, void *text)
{
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

char *mx_wire_dump(const json_t *value)
{
    GString *text = g_string_new(NULL);
    int failed = json_dump_callback(value, append, text, MX_WIRE_STYLE);
    g_assert(!failed);
    return g_string_free(text, FALSE);
}

json_t *mx_wire_string(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return json_string(valid);
}

const char *mx_wire_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool mx_wire_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(mx_wire_text(object, key), text) == 0;
}

int64_t mx_wire_integer(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? json_integer_value(value) : -1;
}

GString *mx_wire_document(const json_t *document)
{
    if (!json_object_get(document, "base64"))
        return g_string_new(mx_wire_text(document, "text"));
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(mx_wire_text(document, "base64"), &length);
    return g_string_new_len((const char *)bytes, (gssize)length);
}
