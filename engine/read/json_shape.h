/* How each MoXI command is spelled in JSON. Both the reader and the writer follow this table. */
#ifndef MX_READ_JSON_SHAPE_H
#define MX_READ_JSON_SHAPE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    MX_SHAPE_ATOM,
    MX_SHAPE_ATOMS,
    MX_SHAPE_SORT,
    MX_SHAPE_SORTS,
    MX_SHAPE_TERM,
    MX_SHAPE_VARIABLE, /* {symbol, sort} */
    MX_SHAPE_VARIABLES,
    MX_SHAPE_BINDING, /* {symbol, term} */
    MX_SHAPE_BINDINGS,
    MX_SHAPE_CONDITION, /* {symbol, formula} */
    MX_SHAPE_QUERY,     /* {symbol, formulas} */
    MX_SHAPE_QUERIES,
    MX_SHAPE_INSTANCE, /* {symbol, target} */
    MX_SHAPE_TARGET,   /* {symbol, arguments} */
} mx_shape;

typedef enum {
    MX_MEMBER_OPERAND,   /* required, and placed by position in text */
    MX_MEMBER_ATTRIBUTE, /* optional; `:key value` in text */
    MX_MEMBER_REPEATED,  /* an optional array; `:key element` for each in text */
} mx_member_kind;

typedef struct {
    const char *key;
    mx_shape shape;
    mx_member_kind kind;
    const char *alias; /* the reference translator's spelling, where it departs from its schema */
} mx_member;

enum { MX_MAX_MEMBERS = 11 };

typedef struct {
    const char *command;
    mx_member members[MX_MAX_MEMBERS]; /* up to one without a key */
} mx_command_shape;

/* NULL if JSON has no such command. */
const mx_command_shape *mx_command_shape_of(const char *command);

/* The shape of the elements of an array shape; any other shape itself. */
mx_shape mx_shape_element(mx_shape shape);
/* The member beside "symbol" in an object shape; NULL for any other shape. */
const mx_member *mx_shape_partner(mx_shape shape);

#endif
