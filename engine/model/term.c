#include "engine/model/term.h"

#include <assert.h>
#include <string.h>

static uint32_t mix(uint32_t hash, uint64_t value)
{
    return (uint32_t)(((hash ^ value ^ (value >> 32)) * UINT64_C(0x9E3779B97F4A7C15)) >> 29);
}

static guint hash_number(gconstpointer key)
{
    mpq_srcptr number = key;
    uint32_t hash = mix((uint32_t)mpq_sgn(number), mpz_getlimbn(mpq_denref(number), 0));
    for (size_t i = 0; i < mpz_size(mpq_numref(number)); i++)
        hash = mix(hash + 1, mpz_getlimbn(mpq_numref(number), (mp_size_t)i));
    return hash;
}

static gboolean equal_numbers(gconstpointer a, gconstpointer b)
{
    return mpq_equal(a, b);
}

static void clear_number(gpointer number)
{
    mpq_clear(number);
}

mx_terms *mx_terms_new(void)
{
    mx_terms *terms = g_new0(mx_terms, 1);
    mx_sorts_init(&terms->sorts);
    terms->capacity = 256;
    terms->nodes = g_new0(mx_node, terms->capacity);
    terms->count = 1;
    mx_list_resize(&terms->table, 2 * terms->capacity);
    terms->symbols = g_ptr_array_new();
    terms->numbers = g_ptr_array_new_with_free_func(clear_number);
    terms->number_index = g_hash_table_new(hash_number, equal_numbers);
    terms->algebraic_index = g_hash_table_new(g_str_hash, g_str_equal);
    mx_term_make(terms, MX_BOOL, terms->sorts.boolean, 0, NULL, 0);
    mx_term_make(terms, MX_BOOL, terms->sorts.boolean, 1, NULL, 0);
    return terms;
}

void mx_terms_free(mx_terms *terms)
{
    if (!terms)
        return;
    g_hash_table_unref(terms->algebraic_index);
    g_hash_table_unref(terms->number_index);
    g_ptr_array_unref(terms->numbers);
    g_ptr_array_unref(terms->symbols);
    mx_list_clear(&terms->table);
    g_free(terms->nodes);
    mx_arena_clear(&terms->arena);
    mx_sorts_clear(&terms->sorts);
    g_free(terms);
}

const char *mx_op_name(mx_op op)
{
    static const char *const names[] = {
#define X(op, name) name,
        MX_OPERATORS(X)
#undef X
    };
    return names[op];
}

static void grow(mx_terms *terms)
{
    terms->capacity *= 2;
    terms->nodes = g_renew(mx_node, terms->nodes, terms->capacity);
    mx_list_clear(&terms->table);
    mx_list_resize(&terms->table, 2 * terms->capacity);
    uint32_t mask = terms->table.count - 1;
    for (mx_term term = 1; term < terms->count; term++) {
        uint32_t at = terms->nodes[term].hash & mask;
        while (terms->table.items[at])
            at = (at + 1) & mask;
        terms->table.items[at] = term;
    }
}

static uint8_t own_flags(const mx_terms *terms, mx_op op, const mx_sort *sort, uint32_t index)
{
    switch (op) {
    case MX_VARIABLE: {
        const mx_symbol *symbol = terms->symbols->pdata[index];
        return symbol->is_rigid ? MX_HAS_RIGID : MX_HAS_STATE;
    }
    case MX_NEXT:
        return MX_HAS_NEXT;
    case MX_APPLY:
        return MX_HAS_RIGID;
    case MX_ALGEBRAIC:
        return MX_HAS_INEXACT;
    case MX_CONST_ARRAY: /* stores may cover all its indices, and we cannot list them to tell */
        return sort->index->kind == MX_SORT_ARRAY ||
                       (sort->index->is_finite && !sort->index->is_enumeration)
                   ? MX_HAS_INEXACT
                   : 0;
    default:
        return 0;
    }
}

mx_term mx_term_make(mx_terms *terms, mx_op op, const mx_sort *sort, uint32_t index,
                     const mx_term *args, uint32_t arity)
{
    if (terms->count == terms->capacity)
        grow(terms);
    uint32_t hash = mix(op + (sort->id << 8), (uint64_t)index * 0x10001);
    for (uint32_t i = 0; i < arity; i++)
        hash = mix(hash + 1, args[i]);
    uint32_t mask = terms->table.count - 1, at = hash & mask;
    for (; terms->table.items[at]; at = (at + 1) & mask) {
        const mx_node *node = &terms->nodes[terms->table.items[at]];
        if (node->hash == hash && node->op == op && node->sort == sort && node->index == index &&
            node->arity == arity && (!arity || !memcmp(node->args, args, arity * sizeof *args)))
            return terms->table.items[at];
    }
    uint8_t flags = own_flags(terms, op, sort, index);
    for (uint32_t i = 0; i < arity; i++) {
        assert(args[i] != MX_NO_TERM);
        flags |= terms->nodes[args[i]].flags;
    }
    terms->nodes[terms->count] =
        (mx_node){op,
                  flags,
                  index,
                  arity,
                  hash,
                  sort,
                  mx_arena_copy(&terms->arena, args, arity * sizeof *args)};
    terms->table.items[at] = terms->count;
    return terms->count++;
}

mx_term mx_term_remake(mx_terms *terms, mx_term term, const mx_term *args)
{
    mx_node node = mx_node_of(terms, term);
    if (node.arity == 0 || !memcmp(node.args, args, node.arity * sizeof *args))
        return term;
    return mx_term_make(terms, node.op, node.sort, node.index, args, node.arity);
}

static mx_term add_symbol(mx_terms *terms, mx_op op, mx_symbol symbol)
{
    symbol.name = mx_arena_text(&terms->arena, symbol.name, strlen(symbol.name));
    g_ptr_array_add(terms->symbols, mx_arena_copy(&terms->arena, &symbol, sizeof symbol));
    return mx_term_make(terms, op, symbol.sort, terms->symbols->len - 1, NULL, 0);
}

mx_term mx_variable_new(mx_terms *terms, const char *name, const mx_sort *sort)
{
    return add_symbol(terms, MX_VARIABLE, (mx_symbol){.name = name, .sort = sort});
}

mx_term mx_rigid_new(mx_terms *terms, const char *name, const mx_sort *const *domain,
                     uint32_t arity, const mx_sort *sort)
{
    const mx_sort **kept = mx_arena_copy(&terms->arena, domain, arity * sizeof *domain);
    return add_symbol(terms, MX_VARIABLE, (mx_symbol){name, sort, true, arity, kept});
}

mx_term mx_apply(mx_terms *terms, mx_term function, const mx_term *args)
{
    const mx_symbol *symbol = mx_symbol_of(terms, function);
    return mx_term_make(terms, MX_APPLY, symbol->sort, mx_node_of(terms, function).index, args,
                        symbol->arity);
}

mx_term mx_next(mx_terms *terms, mx_term variable)
{
    mx_node node = mx_node_of(terms, variable);
    assert(node.op == MX_VARIABLE && node.flags == MX_HAS_STATE);
    return mx_term_make(terms, MX_NEXT, node.sort, node.index, NULL, 0);
}

mx_term mx_current(mx_terms *terms, mx_term next)
{
    mx_node node = mx_node_of(terms, next);
    return mx_term_make(terms, MX_VARIABLE, node.sort, node.index, NULL, 0);
}

static mx_term intern_number(mx_terms *terms, const mx_sort *sort, mpq_srcptr value)
{
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(terms->number_index, value));
    if (!position) {
        mpq_ptr kept = mx_arena_take(&terms->arena, sizeof(mpq_t));
        mpq_init(kept);
        mpq_set(kept, value);
        g_ptr_array_add(terms->numbers, kept);
        position = terms->numbers->len;
        g_hash_table_insert(terms->number_index, kept, GUINT_TO_POINTER(position));
    }
    return mx_term_make(terms, MX_NUMBER, sort, position - 1, NULL, 0);
}

mx_term mx_integer(mx_terms *terms, const mx_sort *sort, mpz_srcptr value)
{
    mpq_t number;
    mpq_init(number);
    if (sort->kind == MX_SORT_BITS)
        mpz_fdiv_r_2exp(mpq_numref(number), value, sort->width);
    else
        mpq_set_z(number, value);
    mx_term term = intern_number(terms, sort, number);
    mpq_clear(number);
    return term;
}

mx_term mx_rational(mx_terms *terms, const mx_sort *sort, mpq_srcptr value)
{
    if (sort->kind == MX_SORT_BITS)
        return mx_integer(terms, sort, mpq_numref(value));
    return intern_number(terms, sort, value);
}

mx_term mx_small(mx_terms *terms, const mx_sort *sort, long value)
{
    mpz_t number;
    mpz_init_set_si(number, value);
    mx_term term = mx_integer(terms, sort, number);
    mpz_clear(number);
    return term;
}

mx_term mx_algebraic(mx_terms *terms, const char *text)
{
    mx_term term = GPOINTER_TO_UINT(g_hash_table_lookup(terms->algebraic_index, text));
    if (!term) {
        term =
            add_symbol(terms, MX_ALGEBRAIC, (mx_symbol){.name = text, .sort = terms->sorts.real});
        g_hash_table_insert(terms->algebraic_index, (char *)mx_symbol_of(terms, term)->name,
                            GUINT_TO_POINTER(term));
    }
    return term;
}

const mx_sort *mx_result_sort(mx_terms *terms, mx_op op, const mx_term *args)
{
    const mx_sort *first = mx_sort_of(terms, args[0]);
    switch (op) {
    case MX_EQUAL:
    case MX_AT_MOST:
    case MX_LESS:
    case MX_BV_ULT:
    case MX_BV_SLT:
        return terms->sorts.boolean;
    case MX_ITE:
        return mx_sort_of(terms, args[1]);
    case MX_TO_REAL:
        return terms->sorts.real;
    case MX_TO_INT:
        return terms->sorts.integer;
    case MX_CONCAT:
        return mx_sort_bits(&terms->sorts, first->width + mx_sort_of(terms, args[1])->width);
    case MX_SELECT:
        return first->element;
    default:
        return first;
    }
}

mx_term mx_nary(mx_terms *terms, mx_op op, const mx_term *args, uint32_t arity)
{
    return mx_term_make(terms, op, mx_result_sort(terms, op, args), 0, args, arity);
}

mx_term mx_unary(mx_terms *terms, mx_op op, mx_term a)
{
    return mx_nary(terms, op, (mx_term[]){a, MX_NO_TERM}, 1);
}

mx_term mx_binary(mx_terms *terms, mx_op op, mx_term a, mx_term b)
{
    return mx_nary(terms, op, (mx_term[]){a, b}, 2);
}

mx_term mx_ternary(mx_terms *terms, mx_op op, mx_term a, mx_term b, mx_term c)
{
    return mx_nary(terms, op, (mx_term[]){a, b, c}, 3);
}

mx_term mx_extract(mx_terms *terms, mx_term word, uint32_t high, uint32_t low)
{
    if (high - low + 1 == mx_sort_of(terms, word)->width)
        return word;
    return mx_term_make(terms, MX_EXTRACT, mx_sort_bits(&terms->sorts, high - low + 1), low, &word,
                        1);
}

static mx_term join(mx_terms *terms, mx_op op, mx_term neutral, const mx_list *parts)
{
    g_auto(mx_list) kept = {0};
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->items[i] != neutral)
            mx_list_push(&kept, parts->items[i]);
    if (kept.count < 2)
        return kept.count ? kept.items[0] : neutral;
    return mx_nary(terms, op, kept.items, kept.count);
}

mx_term mx_all(mx_terms *terms, const mx_list *parts)
{
    return join(terms, MX_AND, MX_TRUE, parts);
}

mx_term mx_any(mx_terms *terms, const mx_list *parts)
{
    return join(terms, MX_OR, MX_FALSE, parts);
}

mx_term mx_negate(mx_terms *terms, mx_term term)
{
    if (mx_op_of(terms, term) == MX_BOOL)
        return mx_bool(term == MX_FALSE);
    if (mx_op_of(terms, term) == MX_NOT)
        return mx_arg_of(terms, term, 0);
    return mx_unary(terms, MX_NOT, term);
}
