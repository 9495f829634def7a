/* SMT-LIB's built-in operators: one table says what each takes and what it means. */
#include "engine/model/derived.h"
#include "engine/read/reader.h"

#include <string.h>

typedef enum {
    BOOLS,
    ALIKE,   /* of any one sort */
    NUMBERS, /* all Int or all Real */
    INTEGERS,
    REALS,
    WORDS, /* of one width */
    ANY_WORDS,
    CHOICE,
    CELL, /* an array, an index and maybe an element */
} signature;

/* How more than two operands group. */
typedef enum { AT_ONCE, LEFT, RIGHT, CHAIN, PAIRWISE } grouping;

enum { MANY = INT32_MAX };

typedef struct {
    const char *name;
    signature takes;
    uint32_t least, most;
    grouping groups;
    mx_op op;
    bool swaps, negates;
    /* In place of `op`. */
    mx_term (*unary)(mx_terms *, mx_term);
    mx_term (*binary)(mx_terms *, mx_term, mx_term);
    mx_term (*indexed)(mx_terms *, mx_term, uint32_t);
} operator_row;

static const operator_row operators[] = {
    {"not", BOOLS, 1, 1, .unary = mx_negate},
    {"and", BOOLS, 0, MANY, .op = MX_AND},
    {"or", BOOLS, 0, MANY, .op = MX_OR},
    {"xor", BOOLS, 1, MANY, LEFT, MX_EQUAL, .negates = true},
    {"=>", BOOLS, 2, MANY, RIGHT, .binary = mx_implies},
    {"=", ALIKE, 2, MANY, CHAIN, .op = MX_EQUAL},
    {"distinct", ALIKE, 2, MANY, PAIRWISE, MX_EQUAL, .negates = true},
    {"!=", ALIKE, 2, MANY, PAIRWISE, MX_EQUAL, .negates = true},
    {"ite", CHOICE, 3, 3, .op = MX_ITE},

    {"+", NUMBERS, 1, MANY, .op = MX_ADD},
    {"*", NUMBERS, 1, MANY, .op = MX_MULTIPLY},
    {"-", NUMBERS, 1, MANY, LEFT, .unary = mx_minus, .binary = mx_subtract},
    {"/", REALS, 2, MANY, LEFT, .op = MX_DIVIDE},
    {"div", INTEGERS, 2, MANY, LEFT, .op = MX_DIV},
    {"mod", INTEGERS, 2, 2, .op = MX_MOD},
    {"abs", NUMBERS, 1, 1, .unary = mx_absolute},
    {"<=", NUMBERS, 2, MANY, CHAIN, .op = MX_AT_MOST},
    {"<", NUMBERS, 2, MANY, CHAIN, .op = MX_LESS},
    {">=", NUMBERS, 2, MANY, CHAIN, MX_AT_MOST, .swaps = true},
    {">", NUMBERS, 2, MANY, CHAIN, MX_LESS, .swaps = true},
    {"to_real", INTEGERS, 1, 1, .op = MX_TO_REAL},
    {"to_int", REALS, 1, 1, .op = MX_TO_INT},
    {"is_int", REALS, 1, 1, .unary = mx_is_integer},
    {"divisible", INTEGERS, 1, 1, .indexed = mx_divisible},

    {"bvnot", WORDS, 1, 1, .op = MX_BV_NOT},
    {"bvneg", WORDS, 1, 1, .unary = mx_minus},
    {"bvand", WORDS, 1, MANY, LEFT, .op = MX_BV_AND},
    {"bvor", WORDS, 1, MANY, LEFT, .op = MX_BV_OR},
    {"bvxor", WORDS, 1, MANY, LEFT, .op = MX_BV_XOR},
    {"bvnand", WORDS, 2, 2, LEFT, MX_BV_AND, .negates = true},
    {"bvnor", WORDS, 2, 2, LEFT, MX_BV_OR, .negates = true},
    {"bvxnor", WORDS, 2, MANY, LEFT, MX_BV_XOR, .negates = true},
    {"bvadd", WORDS, 1, MANY, LEFT, .op = MX_BV_ADD},
    {"bvsub", WORDS, 2, MANY, LEFT, .op = MX_BV_SUB},
    {"bvmul", WORDS, 1, MANY, LEFT, .op = MX_BV_MUL},
    {"bvudiv", WORDS, 2, 2, .op = MX_BV_UDIV},
    {"bvurem", WORDS, 2, 2, .op = MX_BV_UREM},
    {"bvsdiv", WORDS, 2, 2, LEFT, .binary = mx_bv_sdiv},
    {"bvsrem", WORDS, 2, 2, LEFT, .binary = mx_bv_srem},
    {"bvsmod", WORDS, 2, 2, LEFT, .binary = mx_bv_smod},
    {"bvshl", WORDS, 2, 2, .op = MX_BV_SHL},
    {"bvlshr", WORDS, 2, 2, .op = MX_BV_LSHR},
    {"bvashr", WORDS, 2, 2, .op = MX_BV_ASHR},
    {"bvcomp", WORDS, 2, 2, LEFT, .binary = mx_bv_compare},
    {"bvult", WORDS, 2, MANY, CHAIN, .op = MX_BV_ULT},
    {"bvugt", WORDS, 2, MANY, CHAIN, MX_BV_ULT, .swaps = true},
    {"bvuge", WORDS, 2, MANY, CHAIN, MX_BV_ULT, .negates = true},
    {"bvule", WORDS, 2, MANY, CHAIN, MX_BV_ULT, .swaps = true, .negates = true},
    {"bvslt", WORDS, 2, MANY, CHAIN, .op = MX_BV_SLT},
    {"bvsgt", WORDS, 2, MANY, CHAIN, MX_BV_SLT, .swaps = true},
    {"bvsge", WORDS, 2, MANY, CHAIN, MX_BV_SLT, .negates = true},
    {"bvsle", WORDS, 2, MANY, CHAIN, MX_BV_SLT, .swaps = true, .negates = true},
    {"concat", ANY_WORDS, 1, MANY, LEFT, .op = MX_CONCAT},
    {"extract", WORDS, 1, 1, .op = MX_EXTRACT},
    {"zero_extend", WORDS, 1, 1, .indexed = mx_zero_extend},
    {"sign_extend", WORDS, 1, 1, .indexed = mx_sign_extend},
    {"repeat", WORDS, 1, 1, .indexed = mx_repeat},
    {"rotate_left", WORDS, 1, 1, .indexed = mx_rotate_left},
    {"rotate_right", WORDS, 1, 1, .indexed = mx_rotate_right},
    {"bv2nat", WORDS, 1, 1, .unary = mx_bv_to_natural},
    {"ubv_to_int", WORDS, 1, 1, .unary = mx_bv_to_natural},
    {"int2bv", INTEGERS, 1, 1, .indexed = mx_integer_to_bv},
    {"int_to_bv", INTEGERS, 1, 1, .indexed = mx_integer_to_bv},

    {"select", CELL, 2, 2, .op = MX_SELECT},
    {"store", CELL, 3, 3, .op = MX_STORE},
};

GHashTable *mx_operator_table_new(void)
{
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        g_hash_table_insert(table, (char *)operators[i].name, (gpointer)&operators[i]);
    return table;
}

bool mx_is_core_name(const char *name)
{
    static const char *const core[] = {"true", "false", "not",      "and", "or",  "xor",
                                       "=>",   "=",     "distinct", "!=",  "ite", NULL};
    return g_strv_contains(core, name);
}

static mx_term real_twin(mx_reader *reader, mx_term term)
{
    mx_terms *terms = reader->terms;
    if (mx_op_of(terms, term) == MX_NUMBER && mx_sort_of(terms, term) == terms->sorts.integer)
        return mx_rational(terms, terms->sorts.real, mx_number_of(terms, term));
    return mx_map_get(&reader->real_twins, term);
}

mx_term mx_coerce(mx_reader *reader, const mx_sexp *at, mx_term term, const mx_sort *sort)
{
    const mx_sort *actual = mx_sort_of(reader->terms, term);
    if (actual == sort)
        return term;
    bool wants_real = sort->kind == MX_SORT_REAL && actual->kind == MX_SORT_INT;
    if (wants_real && real_twin(reader, term))
        return real_twin(reader, term);
    return mx_refuse(reader, at, "sort mismatch: expected %s, but this is %s%s", sort->text,
                     actual->text, wants_real ? "; convert it with to_real" : "");
}

static bool coerce_all(mx_reader *reader, const mx_sexp *places, mx_term *args, uint32_t count,
                       const mx_sort *sort)
{
    for (uint32_t i = 0; i < count; i++) {
        args[i] = mx_coerce(reader, &places[i], args[i], sort);
        if (!args[i])
            return false;
    }
    return true;
}

bool mx_unify(mx_reader *reader, const mx_sexp *places, mx_term *args, uint32_t count)
{
    const mx_sort *sort = mx_sort_of(reader->terms, args[0]);
    for (uint32_t i = 1; i < count && sort->kind == MX_SORT_INT; i++)
        if (mx_sort_of(reader->terms, args[i])->kind == MX_SORT_REAL)
            sort = mx_sort_of(reader->terms, args[i]);
    return coerce_all(reader, places, args, count, sort);
}

static bool expect_kind(mx_reader *reader, const mx_sexp *at, mx_term term, bool fits,
                        const char *wanted)
{
    return fits || mx_refuse(reader, at, "sort mismatch: expected %s, but this is %s", wanted,
                             mx_sort_of(reader->terms, term)->text);
}

static bool check_operands(mx_reader *reader, signature takes, const mx_sexp *places, mx_term *args,
                           uint32_t count)
{
    const mx_sorts *sorts = &reader->terms->sorts;
    if (takes == BOOLS)
        return coerce_all(reader, places, args, count, sorts->boolean);
    const mx_sort *first = mx_sort_of(reader->terms, args[0]);
    uint64_t width = 0;
    switch (takes) {
    case INTEGERS:
    case REALS:
        return coerce_all(reader, places, args, count,
                          takes == REALS ? sorts->real : sorts->integer);
    case NUMBERS:
        return expect_kind(reader, places, args[0], mx_sort_is_numeric(first), "Int or Real") &&
               mx_unify(reader, places, args, count);
    case WORDS:
        return expect_kind(reader, places, args[0], first->width > 0, "a bit-vector") &&
               mx_unify(reader, places, args, count);
    case ANY_WORDS:
        for (uint32_t i = 0; i < count; i++) {
            uint32_t own = mx_sort_of(reader->terms, args[i])->width;
            if (!expect_kind(reader, &places[i], args[i], own > 0, "a bit-vector"))
                return false;
            width += own;
        }
        return mx_check_width(reader, places - 1, width);
    case CHOICE:
        return coerce_all(reader, places, args, 1, sorts->boolean) &&
               mx_unify(reader, places + 1, args + 1, 2);
    case CELL:
        return expect_kind(reader, places, args[0], first->kind == MX_SORT_ARRAY, "an array") &&
               coerce_all(reader, places + 1, args + 1, 1, first->index) &&
               coerce_all(reader, places + 2, args + 2, count - 2, first->element);
    default:
        return mx_unify(reader, places, args, count);
    }
}

static mx_term combine(mx_terms *terms, const operator_row *row, mx_term a, mx_term b)
{
    if (row->binary)
        return row->binary(terms, a, b);
    mx_term term = mx_binary(terms, row->op, row->swaps ? b : a, row->swaps ? a : b);
    if (!row->negates)
        return term;
    return mx_unary(terms, mx_sort_of(terms, term)->width ? MX_BV_NOT : MX_NOT, term);
}

static mx_term build(mx_terms *terms, const operator_row *row, const mx_term *args, uint32_t count)
{
    if (count == 0)
        return mx_bool(row->op == MX_AND);
    if (count == 1 && row->unary)
        return row->unary(terms, args[0]);
    if (count == 1 && row->most == MANY)
        return args[0];
    mx_term result = args[row->groups == RIGHT ? count - 1 : 0];
    g_auto(mx_list) parts = {0};
    switch (row->groups) {
    case AT_ONCE:
        return mx_nary(terms, row->op, args, count);
    case LEFT:
        for (uint32_t i = 1; i < count; i++)
            result = combine(terms, row, result, args[i]);
        return result;
    case RIGHT:
        for (uint32_t i = count - 1; i-- > 0;)
            result = combine(terms, row, args[i], result);
        return result;
    default:
        for (uint32_t j = 1; j < count; j++)
            for (uint32_t i = row->groups == CHAIN ? j - 1 : 0; i < j; i++)
                mx_list_push(&parts, combine(terms, row, args[i], args[j]));
        return mx_all(terms, &parts);
    }
}

/* Sums, products and choices of numerals may yet be used as Reals, as in (ite c 1 (- 2 3)). */
static void note_real_twin(mx_reader *reader, const operator_row *row, mx_term *args,
                           uint32_t count, mx_term result)
{
    if ((row->takes != NUMBERS && row->takes != CHOICE) ||
        mx_sort_of(reader->terms, result)->kind != MX_SORT_INT)
        return;
    for (uint32_t i = row->takes == CHOICE; i < count; i++) {
        mx_term twin = real_twin(reader, args[i]);
        if (!twin)
            return;
        args[i] = twin;
    }
    mx_map_put(&reader->real_twins, result, build(reader->terms, row, args, count));
}

static mx_term apply_indexed(mx_reader *reader, const operator_row *row, const mx_sexp *head,
                             mx_term operand)
{
    uint32_t index = 0, low = 0;
    uint64_t width = mx_sort_of(reader->terms, operand)->width;
    if (!mx_read_numeral(reader, &head->items[2], &index))
        return MX_NO_TERM;
    if (!row->indexed) {
        if (!mx_read_numeral(reader, &head->items[3], &low))
            return MX_NO_TERM;
        if (low > index || index >= width)
            return mx_refuse(reader, head, "cannot extract bits %u down to %u from %u bits", index,
                             low, (unsigned)width);
        return mx_extract(reader->terms, operand, index, low);
    }
    if (row->indexed == mx_divisible && index == 0)
        return mx_refuse(reader, head, "the index of divisible must be above zero");
    if (row->indexed == mx_zero_extend || row->indexed == mx_sign_extend)
        width += index;
    else if (row->indexed == mx_repeat)
        width *= index;
    else
        width = row->indexed == mx_integer_to_bv ? index : 1;
    return mx_check_width(reader, head, width) ? row->indexed(reader->terms, operand, index)
                                               : MX_NO_TERM;
}

mx_term mx_apply_operator(mx_reader *reader, const mx_sexp *call, mx_term *args, uint32_t count)
{
    const mx_sexp *head = call->items;
    uint32_t indices = head->count > 2 ? head->count - 2 : 0;
    const mx_sexp *name = indices ? &head->items[1] : head;
    if (!mx_read_name(reader, name, "a function"))
        return MX_NO_TERM;
    const operator_row *row = g_hash_table_lookup(reader->operators, name->text);
    if (!row && g_hash_table_contains(reader->variables, name->text))
        return mx_refuse(reader, name, "'%s' is a variable, not a function", name->text);
    if (!row)
        return mx_refuse(reader, name, "unknown function '%s'", name->text);
    uint32_t due = row->op == MX_EXTRACT ? 2 : row->indexed != NULL;
    if (indices != due)
        return mx_refuse(reader, head, "'%s' takes %u %s, not %u", row->name, due,
                         due == 1 ? "index" : "indices", indices);
    /* MathSAT writes a fraction as (to_real (/ 3 8)). */
    if (row->op == MX_TO_REAL && count == 1 &&
        mx_sort_of(reader->terms, args[0])->kind == MX_SORT_REAL)
        return args[0];
    if (!mx_check_arity(reader, call, row->name, count, row->least, row->most) ||
        !check_operands(reader, row->takes, head + 1, args, count) ||
        (row->groups == PAIRWISE && !mx_check_term_count(reader, call, (double)count * count)))
        return MX_NO_TERM;
    if (indices)
        return apply_indexed(reader, row, head, args[0]);
    mx_term result = build(reader->terms, row, args, count);
    note_real_twin(reader, row, args, count, result);
    return result;
}
