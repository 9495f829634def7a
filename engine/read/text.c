/* The lexer and parser of SMT-LIB's concrete syntax. */
#include "engine/read/parse.h"

#include "engine/model/name.h"

#include <string.h>

typedef struct {
    const char *source, *at, *end;
    mx_sexp_builder *builder;
    mx_fault *fault;
} lexer;

static uint32_t here(const lexer *lex)
{
    return (uint32_t)(lex->at - lex->source);
}

/* The bytes of white space at `at`. Text pasted from a page has no-break spaces, and files
 * joined together have byte-order marks inside. */
static size_t space_length(const lexer *lex, const char *at)
{
    if ((unsigned char)*at < 0x80)
        return g_ascii_isspace(*at) ? 1 : 0;
    gunichar character = g_utf8_get_char_validated(at, lex->end - at);
    bool is_space = g_unichar_validate(character) &&
                    (g_unichar_isspace(character) || character == 0xFEFF || character == 0x200B);
    return is_space ? (size_t)g_unichar_to_utf8(character, NULL) : 0;
}

static bool read_string(lexer *lex)
{
    const char *close = lex->at;
    do
        close = memchr(close + 1, '"', (size_t)(lex->end - close - 1));
    while (close && *++close == '"');
    if (!close)
        return mx_fail(lex->fault, here(lex), "this string has no closing quote");
    const char *text =
        mx_arena_text(lex->builder->arena, lex->at + 1, (size_t)(close - lex->at - 2));
    mx_sexp_add(lex->builder, (mx_sexp){.kind = MX_SEXP_STRING, .offset = here(lex), .text = text});
    lex->at = close;
    return true;
}

static bool read_atom(lexer *lex)
{
    const char *end = lex->at;
    if (*end == '|') {
        end = memchr(end + 1, '|', (size_t)(lex->end - end - 1));
        if (!end)
            return mx_fail(lex->fault, here(lex), "this name has no closing bar");
        end++;
    }
    for (; end < lex->end && !space_length(lex, end) && !(*end && strchr("();", *end)); end++) {
        /* Translators leave # and : bare inside names. */
        if (mx_name_allows(*end) || (unsigned char)*end >= 0x80 || (*end && strchr("#:'", *end)))
            continue;
        uint32_t offset = (uint32_t)(end - lex->source);
        if (*end == '\0')
            return mx_fail(lex->fault, offset, "this is not UTF-8 text; save the file as UTF-8");
        if (!g_ascii_isprint(*end))
            return mx_fail(lex->fault, offset, "unexpected control character 0x%02x", *end);
        return mx_fail(lex->fault, offset,
                       "unexpected character '%c'; a name that has it needs bars", *end);
    }
    mx_sexp atom;
    if (!mx_sexp_atom(lex->builder->arena, lex->at, (size_t)(end - lex->at), here(lex), &atom,
                      lex->fault))
        return false;
    mx_sexp_add(lex->builder, atom);
    lex->at = end;
    return true;
}

static bool read_token(lexer *lex)
{
    size_t space = space_length(lex, lex->at);
    if (space) {
        lex->at += space;
        return true;
    }
    switch (*lex->at) {
    case ';':
        lex->at += strcspn(lex->at, "\r\n");
        return true;
    case '(':
        mx_sexp_open(lex->builder, MX_SEXP_LIST, here(lex));
        lex->at++;
        return true;
    case ')':
        if (lex->builder->open == 0)
            return mx_fail(lex->fault, here(lex), "this ')' closes nothing");
        mx_sexp_close(lex->builder);
        lex->at++;
        return true;
    case '"':
        return read_string(lex);
    default:
        return read_atom(lex);
    }
}

bool mx_parse_text(mx_arena *arena, const char *source, size_t length, mx_sexp *commands,
                   mx_fault *fault)
{
    g_auto(mx_sexp_builder) builder;
    mx_sexp_builder_init(&builder, arena);
    lexer lex = {source, source, source + length, &builder, fault};
    while (lex.at < lex.end)
        if (!read_token(&lex))
            return false;
    if (builder.open != 0)
        return mx_fail(fault, g_array_index(builder.pending, mx_sexp, builder.open).offset,
                       "this '(' is still open at the end of the file");
    *commands = mx_sexp_close(&builder);
    return true;
}
