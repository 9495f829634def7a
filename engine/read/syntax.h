/* S-expressions with their places in the source. MoXI text and MoXI JSON both become these, so
 * that one reader gives both their meaning. */
#ifndef MX_READ_SYNTAX_H
#define MX_READ_SYNTAX_H

#include "engine/model/arena.h"
#include "engine/model/fault.h"

typedef enum {
    MX_SEXP_LIST,
    MX_SEXP_SYMBOL,  /* text: without bars or prime */
    MX_SEXP_KEYWORD, /* text: without the colon */
    MX_SEXP_NUMERAL, /* may have a minus sign */
    MX_SEXP_DECIMAL, /* may have a minus sign and an exponent */
    MX_SEXP_BITS,    /* text: with its #b or #x */
    MX_SEXP_STRING,
    MX_SEXP_OBJECT, /* only in raw JSON: keys and values in turn */
} mx_sexp_kind;

typedef struct mx_sexp {
    uint8_t kind;
    bool is_primed, is_quoted;
    uint32_t offset;
    uint32_t count; /* of items; 0 for an atom */
    union {
        const char *text;
        const struct mx_sexp *items;
    };
} mx_sexp;

/* Builds lists from a stream of items, to any depth. What it builds lives in `arena`. */
typedef struct {
    mx_arena *arena;
    GArray *pending; /* of mx_sexp; an open list's `count` is the position of the one around it */
    uint32_t open;   /* position of the innermost open list */
} mx_sexp_builder;

/* Starts with one list open, for the whole document. */
void mx_sexp_builder_init(mx_sexp_builder *builder, mx_arena *arena);
void mx_sexp_builder_clear(mx_sexp_builder *builder);
void mx_sexp_add(mx_sexp_builder *builder, mx_sexp item);
void mx_sexp_open(mx_sexp_builder *builder, mx_sexp_kind kind, uint32_t offset);
/* Closes the innermost list and returns it. */
mx_sexp mx_sexp_close(mx_sexp_builder *builder);

/* Reads one token other than a parenthesis or a string. A symbol may hold any printable
 * characters, so the caller decides where it ends. */
bool mx_sexp_atom(mx_arena *arena, const char *text, size_t length, uint32_t offset, mx_sexp *atom,
                  mx_fault *fault);

/* Whether it is this unprimed symbol. */
bool mx_sexp_is(const mx_sexp *sexp, const char *symbol);
/* Whether it is a list that starts with this symbol, written without bars. */
bool mx_sexp_starts(const mx_sexp *sexp, const char *word);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_sexp_builder, mx_sexp_builder_clear)

#endif
