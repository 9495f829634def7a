#include "engine/read/json_shape.h"

#include <glib.h>
#include <string.h>

/* clang-format off */
#define OPERAND(key, shape, alias) {key, MX_SHAPE_##shape, MX_MEMBER_OPERAND, alias}
#define ATTRIBUTE(key, shape) {key, MX_SHAPE_##shape, MX_MEMBER_ATTRIBUTE, NULL}
#define REPEATED(key, shape) {key, MX_SHAPE_##shape, MX_MEMBER_REPEATED, NULL}
#define NAME OPERAND("symbol", ATOM, NULL)
#define VARIABLE_LISTS ATTRIBUTE("input", VARIABLES), ATTRIBUTE("output", VARIABLES), \
                       ATTRIBUTE("local", VARIABLES)

static const mx_command_shape commands[] = {
    {"set-logic", {OPERAND("logic", ATOM, NULL)}},
    {"declare-sort", {NAME, OPERAND("arity", ATOM, NULL)}},
    {"define-sort", {NAME, OPERAND("parameters", ATOMS, NULL), OPERAND("definition", SORT, NULL)}},
    {"declare-enum-sort", {NAME, OPERAND("values", ATOMS, NULL)}},
    {"declare-const", {NAME, OPERAND("sort", SORT, "values")}},
    {"declare-fun", {NAME, OPERAND("inputs", SORTS, "input"), OPERAND("output", SORT, NULL)}},
    {"define-fun", {NAME, OPERAND("inputs", VARIABLES, "input"), OPERAND("output", SORT, NULL),
                    OPERAND("body", TERM, NULL)}},
    {"define-system", {NAME, VARIABLE_LISTS, ATTRIBUTE("init", TERM), ATTRIBUTE("trans", TERM),
                       ATTRIBUTE("inv", TERM), REPEATED("subsys", INSTANCE)}},
    {"check-system", {NAME, VARIABLE_LISTS, REPEATED("assumption", CONDITION),
                      REPEATED("fairness", CONDITION), REPEATED("reachable", CONDITION),
                      REPEATED("current", CONDITION), REPEATED("query", QUERY),
                      REPEATED("queries", QUERIES)}},
};

static const mx_member partners[MX_SHAPE_TARGET + 1] = {
    [MX_SHAPE_VARIABLE] = OPERAND("sort", SORT, NULL),
    [MX_SHAPE_BINDING] = OPERAND("term", TERM, NULL),
    [MX_SHAPE_CONDITION] = OPERAND("formula", TERM, NULL),
    [MX_SHAPE_QUERY] = OPERAND("formulas", ATOMS, NULL),
    [MX_SHAPE_INSTANCE] = OPERAND("target", TARGET, NULL),
    [MX_SHAPE_TARGET] = ATTRIBUTE("arguments", ATOMS),
};
/* clang-format on */

const mx_command_shape *mx_command_shape_of(const char *command)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (!strcmp(commands[i].command, command))
            return &commands[i];
    return NULL;
}

mx_shape mx_shape_element(mx_shape shape)
{
    switch (shape) {
    case MX_SHAPE_ATOMS:
        return MX_SHAPE_ATOM;
    case MX_SHAPE_SORTS:
        return MX_SHAPE_SORT;
    case MX_SHAPE_VARIABLES:
        return MX_SHAPE_VARIABLE;
    case MX_SHAPE_BINDINGS:
        return MX_SHAPE_BINDING;
    case MX_SHAPE_QUERIES:
        return MX_SHAPE_QUERY;
    default:
        return shape;
    }
}

const mx_member *mx_shape_partner(mx_shape shape)
{
    return partners[shape].key ? &partners[shape] : NULL;
}
