#include "proto/skim.h"

#include <glib.h>
#include <stdbool.h>
#include <yajl/yajl_parse.h>

typedef struct {
    json_t *members;
    size_t depth;
    char *key;
} skimmer;

static int on_key(void *context, const unsigned char *text, size_t length)
{
    skimmer *self = context;
    if (self->depth == 1) {
        g_free(self->key);
        self->key = g_strndup((const char *)text, length);
    }
    return true;
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    skimmer *self = context;
    if (self->depth == 1)
        json_object_set_new(self->members, self->key, json_stringn((const char *)text, length));
    return true;
}

static int on_integer(void *context, long long value)
{
    skimmer *self = context;
    if (self->depth == 1)
        json_object_set_new(self->members, self->key, json_integer(value));
    return true;
}

static int on_boolean(void *context, int value)
{
    skimmer *self = context;
    if (self->depth == 1)
        json_object_set_new(self->members, self->key, json_boolean(value));
    return true;
}

static int on_open(void *context)
{
    ((skimmer *)context)->depth++;
    return true;
}

static int on_close(void *context)
{
    ((skimmer *)context)->depth--;
    return true;
}

json_t *mx_skim(const char *text, size_t length)
{
    static const yajl_callbacks callbacks = {.yajl_boolean = on_boolean,
                                             .yajl_integer = on_integer,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_open,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_close,
                                             .yajl_start_array = on_open,
                                             .yajl_end_array = on_close};
    skimmer self = {.members = json_object()};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &self);
    if (yajl_parse(parser, (const unsigned char *)text, length) != yajl_status_ok ||
        yajl_complete_parse(parser) != yajl_status_ok)
        json_decref(g_steal_pointer(&self.members));
    yajl_free(parser);
    g_free(self.key);
    return self.members;
}
