/* JSON to a tree with positions, through YAJL's callbacks: tasks nest far deeper than Jansson
 * allows, and their numbers must keep every digit. */
#include "engine/read/parse.h"

#include <string.h>
#include <yajl/yajl_parse.h>

typedef struct {
    yajl_handle parser;
    const char *source;
    size_t consumed; /* up to the end of the last token */
    mx_sexp_builder *builder;
    mx_fault *fault;
} listener;

/* YAJL says only where a token ends; it starts after the punctuation that follows the last. */
static uint32_t token_start(listener *listen)
{
    size_t start = listen->consumed + strspn(listen->source + listen->consumed, " \t\r\n,:");
    listen->consumed = MAX(start, yajl_get_bytes_consumed(listen->parser));
    return (uint32_t)start;
}

static int add_atom(listener *listen, mx_sexp_kind kind, const char *text, size_t length)
{
    mx_sexp atom = {.kind = kind, .offset = token_start(listen)};
    if (!g_utf8_validate_len(text, length, NULL))
        return mx_fail(listen->fault, atom.offset, "this string is not UTF-8 text, or holds a NUL");
    atom.text = mx_arena_text(listen->builder->arena, text, length);
    mx_sexp_add(listen->builder, atom);
    return true;
}

static int on_null(void *listen)
{
    return add_atom(listen, MX_SEXP_SYMBOL, "null", 4);
}

static int on_boolean(void *listen, int value)
{
    return add_atom(listen, MX_SEXP_SYMBOL, value ? "true" : "false", value ? 4 : 5);
}

static int on_number(void *listen, const char *text, size_t length)
{
    return add_atom(listen, MX_SEXP_NUMERAL, text, length);
}

static int on_string(void *listen, const unsigned char *text, size_t length)
{
    return add_atom(listen, MX_SEXP_STRING, (const char *)text, length);
}

static int on_object(void *context)
{
    listener *listen = context;
    mx_sexp_open(listen->builder, MX_SEXP_OBJECT, token_start(listen));
    return true;
}

static int on_array(void *context)
{
    listener *listen = context;
    mx_sexp_open(listen->builder, MX_SEXP_LIST, token_start(listen));
    return true;
}

static int on_end(void *context)
{
    listener *listen = context;
    token_start(listen);
    mx_sexp_close(listen->builder);
    return true;
}

bool mx_parse_raw_json(mx_arena *arena, const char *source, size_t length, mx_sexp *document,
                       mx_fault *fault)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_string,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_array,
                                             .yajl_end_array = on_end};
    g_auto(mx_sexp_builder) builder;
    mx_sexp_builder_init(&builder, arena);
    listener listen = {.source = source, .builder = &builder, .fault = fault};
    listen.parser = yajl_alloc(&callbacks, NULL, &listen);
    yajl_status status = yajl_parse(listen.parser, (const unsigned char *)source, length);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(listen.parser);
    if (status == yajl_status_error) {
        unsigned char *cause = yajl_get_error(listen.parser, 0, NULL, 0);
        const char *colon = strstr(g_strchomp((char *)cause), ": ");
        mx_fault_set(fault, token_start(&listen), "invalid JSON: %s",
                     colon ? colon + 2 : (char *)cause);
        yajl_free_error(listen.parser, cause);
    }
    yajl_free(listen.parser);
    if (status == yajl_status_ok)
        *document = mx_sexp_close(&builder).items[0];
    return status == yajl_status_ok;
}
