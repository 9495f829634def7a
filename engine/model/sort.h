/* Sorts. Each exists once in its table, so equal sorts are equal pointers. */
#ifndef MX_MODEL_SORT_H
#define MX_MODEL_SORT_H

#include "engine/model/arena.h"
#include "engine/model/list.h"

typedef enum {
    MX_SORT_BOOL,
    MX_SORT_INT,
    MX_SORT_REAL,
    MX_SORT_BITS,
    MX_SORT_ARRAY,
    MX_SORT_DATATYPE, /* an enumeration is a datatype whose constructors have no fields */
    MX_SORT_DECLARED,
} mx_sort_kind;

typedef struct mx_sort mx_sort;

typedef struct {
    const char *name;
    const mx_sort *sort;
} mx_field;

typedef struct {
    const char *name;
    uint32_t field_count;
    mx_field *fields;
} mx_constructor;

struct mx_sort {
    mx_sort_kind kind;
    uint32_t id;                    /* from 1 */
    const char *text;               /* as SMT-LIB writes it */
    uint32_t width;                 /* of a bit-vector */
    const mx_sort *index, *element; /* of an array */

    /* Of a datatype or a declared sort. */
    const char *name;
    uint32_t parameter_count;
    const mx_sort **parameters;
    uint32_t placeholder; /* from 1, if it stands for a parameter in the definition of a sort */

    /* Of a datatype. Whoever adds the constructors calls mx_sorts_settle. */
    uint32_t constructor_count;
    mx_constructor *constructors;
    bool is_enumeration;
    bool is_finite;
    bool is_inhabited;
    uint32_t simplest; /* a constructor whose fields do not lead back to this sort */
};

/* Owns its sorts. */
typedef struct {
    mx_arena arena;
    GHashTable *by_text;
    GPtrArray *all; /* by id - 1 */
    const mx_sort *boolean, *integer, *real;
} mx_sorts;

void mx_sorts_init(mx_sorts *sorts);
void mx_sorts_clear(mx_sorts *sorts);

const mx_sort *mx_sort_bits(mx_sorts *sorts, uint32_t width);
const mx_sort *mx_sort_array(mx_sorts *sorts, const mx_sort *index, const mx_sort *element);
/* A declared sort or a datatype; a new datatype has no constructors yet. */
mx_sort *mx_sort_named(mx_sorts *sorts, mx_sort_kind kind, const char *name,
                       const mx_sort *const *parameters, uint32_t parameter_count);

/* Works out the properties of the datatypes from id `first` on. Returns one that has no value, or
 * NULL if there is none. */
const mx_sort *mx_sorts_settle(mx_sorts *sorts, uint32_t first);

/* Whether every interpretation gives the sort finitely many values. */
bool mx_sort_is_finite(const mx_sort *sort);
/* The number of values of Bool, an enumeration or a bit-vector of under 32 bits; otherwise 0. */
uint32_t mx_sort_count(const mx_sort *sort);

static inline bool mx_sort_is_numeric(const mx_sort *sort)
{
    return sort->kind == MX_SORT_INT || sort->kind == MX_SORT_REAL;
}

#endif
