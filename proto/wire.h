/* The JSON that crosses a process boundary: writing it, and reading its fields. */
#ifndef MX_PROTO_WIRE_H
#define MX_PROTO_WIRE_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Seventeen digits would turn 0.1 seconds into 0.10000000000000001. */
#define MX_WIRE_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* One line, without a newline. The caller releases it with g_free. */
char *mx_wire_dump(const json_t *value);

/* A new string of any bytes: those that are not UTF-8 become U+FFFD. */
json_t *mx_wire_string(const char *bytes);

/* A field's text, which `object` owns, or "" if there is no such text. */
const char *mx_wire_text(const json_t *object, const char *key);

/* Whether a field is exactly this text. */
bool mx_wire_is(const json_t *object, const char *key, const char *text);

/* A field's integer, or -1 if there is no such integer. */
int64_t mx_wire_integer(const json_t *object, const char *key);

/* The content of a `document`, which has a `text` or, if it is binary, `base64`. The caller frees
 * it. */
GString *mx_wire_document(const json_t *document);

#endif
