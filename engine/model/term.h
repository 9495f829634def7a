/* Hash-consed terms: equal terms are equal handles, and a term's handle is above its operands'.
 *
 * The operators are a small core of SMT-LIB; readers spell the rest in terms of it. Nothing here
 * checks sorts or simplifies. */
#ifndef MX_MODEL_TERM_H
#define MX_MODEL_TERM_H

#include "engine/model/map.h"
#include "engine/model/sort.h"

#include <gmp.h>

typedef uint32_t mx_term;

enum { MX_NO_TERM, MX_FALSE, MX_TRUE };

/* Each operator, its SMT-LIB name, and what a node's `index` means. */
#define MX_OPERATORS(X)                                                                            \
    X(BOOL, "")      /* 0 or 1 */                                                                  \
    X(NUMBER, "")    /* a number of the store: Int, Real or bit-vector */                          \
    X(ALGEBRAIC, "") /* a symbol named "(root-obj POLY i)" */                                      \
    X(ELEMENT, "")   /* which element of a declared sort */                                        \
    X(VARIABLE, "")  /* a symbol */                                                                \
    X(NEXT, "")      /* a symbol, primed */                                                        \
    X(APPLY, "")     /* a declared function's symbol */                                            \
    X(CONSTRUCT, "") /* which constructor */                                                       \
    X(FIELD, "")     /* mx_field_index(constructor, field) */                                      \
    X(IS, "")        /* which constructor */                                                       \
    X(CONST_ARRAY, "")                                                                             \
    X(EXTRACT, "") /* the lowest bit */                                                            \
    X(SIGN_EXTEND, "")                                                                             \
    X(NOT, "not")                                                                                  \
    X(AND, "and")                                                                                  \
    X(OR, "or")                                                                                    \
    X(EQUAL, "=")                                                                                  \
    X(ITE, "ite")                                                                                  \
    X(ADD, "+")                                                                                    \
    X(MULTIPLY, "*")                                                                               \
    X(DIVIDE, "/")                                                                                 \
    X(DIV, "div")                                                                                  \
    X(MOD, "mod")                                                                                  \
    X(AT_MOST, "<=")                                                                               \
    X(LESS, "<")                                                                                   \
    X(TO_REAL, "to_real")                                                                          \
    X(TO_INT, "to_int")                                                                            \
    X(BV_NOT, "bvnot")                                                                             \
    X(BV_AND, "bvand")                                                                             \
    X(BV_OR, "bvor")                                                                               \
    X(BV_XOR, "bvxor")                                                                             \
    X(BV_ADD, "bvadd")                                                                             \
    X(BV_SUB, "bvsub")                                                                             \
    X(BV_MUL, "bvmul")                                                                             \
    X(BV_UDIV, "bvudiv")                                                                           \
    X(BV_UREM, "bvurem")                                                                           \
    X(BV_SHL, "bvshl")                                                                             \
    X(BV_LSHR, "bvlshr")                                                                           \
    X(BV_ASHR, "bvashr")                                                                           \
    X(BV_ULT, "bvult")                                                                             \
    X(BV_SLT, "bvslt")                                                                             \
    X(CONCAT, "concat")                                                                            \
    X(SELECT, "select")                                                                            \
    X(STORE, "store")

/* AND, OR, ADD and MULTIPLY take two operands or more; the other operators a fixed number. */
typedef enum {
#define X(op, name) MX_##op,
    MX_OPERATORS(X)
#undef X
} mx_op;

/* What occurs in a term. */
enum {
    MX_HAS_STATE = 1, /* a variable that is not rigid */
    MX_HAS_NEXT = 2,
    MX_HAS_RIGID = 4,   /* a declared constant or function */
    MX_HAS_INEXACT = 8, /* a value that a different term may equal */
    MX_HAS_SYMBOL = MX_HAS_STATE | MX_HAS_NEXT | MX_HAS_RIGID,
};

typedef struct {
    uint8_t op;
    uint8_t flags;
    uint32_t index;
    uint32_t arity;
    uint32_t hash;
    const mx_sort *sort;
    const mx_term *args; /* stays valid as long as the store */
} mx_node;

typedef struct {
    const char *name;
    const mx_sort *sort;
    bool is_rigid;
    uint32_t arity;
    const mx_sort **domain;
} mx_symbol;

/* Owns every sort, symbol, number and term made in it. */
typedef struct {
    mx_sorts sorts;
    mx_node *nodes;
    uint32_t count, capacity;
    mx_list table; /* open addressing over `nodes` */
    GPtrArray *symbols;
    GPtrArray *numbers;
    GHashTable *number_index;
    GHashTable *algebraic_index;
    mx_arena arena;
} mx_terms;

mx_terms *mx_terms_new(void);
void mx_terms_free(mx_terms *terms);

/* By value, since making a term may move the nodes. */
static inline mx_node mx_node_of(const mx_terms *terms, mx_term term)
{
    return terms->nodes[term];
}

static inline mx_op mx_op_of(const mx_terms *terms, mx_term term)
{
    return terms->nodes[term].op;
}

static inline const mx_sort *mx_sort_of(const mx_terms *terms, mx_term term)
{
    return terms->nodes[term].sort;
}

static inline mx_term mx_arg_of(const mx_terms *terms, mx_term term, uint32_t position)
{
    return terms->nodes[term].args[position];
}

static inline bool mx_has(const mx_terms *terms, mx_term term, unsigned flags)
{
    return (terms->nodes[term].flags & flags) != 0;
}

static inline const mx_symbol *mx_symbol_of(const mx_terms *terms, mx_term term)
{
    return terms->symbols->pdata[terms->nodes[term].index];
}

static inline mpq_srcptr mx_number_of(const mx_terms *terms, mx_term term)
{
    return terms->numbers->pdata[terms->nodes[term].index];
}

/* Whether the term is a value without parts. Two of them are equal only if they are the same. */
static inline bool mx_is_atom(const mx_terms *terms, mx_term term)
{
    mx_node node = terms->nodes[term];
    return node.op == MX_BOOL || node.op == MX_NUMBER || node.op == MX_ELEMENT ||
           (node.op == MX_CONSTRUCT && node.arity == 0);
}

enum { MX_MAX_FIELDS = 1 << 12 };

static inline uint32_t mx_field_index(uint32_t constructor, uint32_t field)
{
    return constructor * MX_MAX_FIELDS + field;
}

const char *mx_op_name(mx_op op);

mx_term mx_term_make(mx_terms *terms, mx_op op, const mx_sort *sort, uint32_t index,
                     const mx_term *args, uint32_t arity);
/* `term` with other operands of the same sorts. */
mx_term mx_term_remake(mx_terms *terms, mx_term term, const mx_term *args);

/* A new symbol, even if the name is in use. */
mx_term mx_variable_new(mx_terms *terms, const char *name, const mx_sort *sort);
/* A new declared constant, or with a domain a declared function, whose handle only serves as the
 * first argument of mx_apply and mx_symbol_of. */
mx_term mx_rigid_new(mx_terms *terms, const char *name, const mx_sort *const *domain,
                     uint32_t arity, const mx_sort *sort);
mx_term mx_apply(mx_terms *terms, mx_term function, const mx_term *args);
/* x' from x, and x from x'. */
mx_term mx_next(mx_terms *terms, mx_term variable);
mx_term mx_current(mx_terms *terms, mx_term next);

/* A bit-vector's number is taken modulo its range. */
mx_term mx_rational(mx_terms *terms, const mx_sort *sort, mpq_srcptr value);
mx_term mx_integer(mx_terms *terms, const mx_sort *sort, mpz_srcptr value);
mx_term mx_small(mx_terms *terms, const mx_sort *sort, long value);
mx_term mx_algebraic(mx_terms *terms, const char *text);

static inline mx_term mx_bool(bool value)
{
    return value ? MX_TRUE : MX_FALSE;
}

/* For the operators that have a name in the table above: their operands give their sort. */
const mx_sort *mx_result_sort(mx_terms *terms, mx_op op, const mx_term *args);
mx_term mx_nary(mx_terms *terms, mx_op op, const mx_term *args, uint32_t arity);
mx_term mx_unary(mx_terms *terms, mx_op op, mx_term a);
mx_term mx_binary(mx_terms *terms, mx_op op, mx_term a, mx_term b);
mx_term mx_ternary(mx_terms *terms, mx_op op, mx_term a, mx_term b, mx_term c);
mx_term mx_extract(mx_terms *terms, mx_term word, uint32_t high, uint32_t low);

/* The conjunction and the disjunction of any number of terms, neutral ones left out. */
mx_term mx_all(mx_terms *terms, const mx_list *parts);
mx_term mx_any(mx_terms *terms, const mx_list *parts);
/* The negation, without doubling one. */
mx_term mx_negate(mx_terms *terms, mx_term term);

#endif
