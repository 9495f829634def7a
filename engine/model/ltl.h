/* A formula of linear temporal logic with past operators, over a system's Boolean terms. */
#ifndef MX_MODEL_LTL_H
#define MX_MODEL_LTL_H

#include "engine/model/term.h"

enum { MX_MAX_FORMULA_PARTS = 1024 };

typedef enum {
    MX_LTL_ATOM,
    MX_LTL_NOT,
    MX_LTL_AND,
    MX_LTL_OR,
    MX_LTL_IMPLIES,
    MX_LTL_IFF,
    MX_LTL_NEXT,
    MX_LTL_EVENTUALLY,
    MX_LTL_ALWAYS,
    MX_LTL_UNTIL,
    MX_LTL_RELEASE,
    MX_LTL_WEAK_UNTIL,
    MX_LTL_PREVIOUS,
    MX_LTL_ONCE,
    MX_LTL_HISTORICALLY,
    MX_LTL_SINCE,
    MX_LTL_OP_COUNT,
} mx_ltl_op;

typedef enum { MX_PRESENT, MX_FUTURE, MX_PAST } mx_tense;

typedef struct {
    const char *spelling;
    uint32_t arity;
    int binding; /* the higher, the tighter */
    mx_tense tense;
    bool groups_right;
} mx_ltl_operator;

extern const mx_ltl_operator mx_ltl_operators[MX_LTL_OP_COUNT];

typedef struct {
    mx_ltl_op op;
    uint32_t left, right; /* positions of earlier parts; a sole operand is `left` */
    mx_term atom;         /* may have primes */
    const char *text;     /* an atom as its author wrote it, or NULL */
} mx_ltl_part;

/* Its distinct subformulas, operands first, so that the last is the whole. It borrows them. */
typedef struct {
    const mx_ltl_part *parts;
    uint32_t count;
    const char *text; /* as its author wrote it, or NULL */
} mx_ltl;

/* Adds `part` to an array of mx_ltl_part, unless that has its equal, and returns its position. */
uint32_t mx_ltl_add(GArray *parts, mx_ltl_part part);
/* A copy in `arena` of the parts up to `root`. */
const mx_ltl *mx_ltl_keep(mx_arena *arena, const GArray *parts, uint32_t root, const char *text);

/* Whether it is G of a formula about the past and present alone, which a finite run can violate. */
bool mx_ltl_is_invariant(const mx_terms *terms, const mx_ltl *formula);
/* The conjunction of its atoms, to tell what it uses. */
mx_term mx_ltl_atoms(mx_terms *terms, const mx_ltl *formula);

#endif
