#include "engine/solver/blast.h"

#include "engine/model/features.h"
#include "engine/model/value.h"
#include "engine/model/walk.h"
#include "engine/solver/arithmetic.h"

#include <string.h>

void mx_blaster_clear(mx_blaster *blaster)
{
    mx_map_clear(&blaster->start);
    mx_list_clear(&blaster->bits);
    mx_list_clear(&blaster->new_variables);
}

static mx_lit is_code(mx_aig *aig, const mx_lit *bits, uint32_t width, uint32_t code)
{
    mx_lit equal = MX_HIGH;
    for (uint32_t i = width; i-- > 0;)
        equal = mx_aig_and(aig, equal, bits[i] ^ !((code >> i) & 1));
    return equal;
}

static mx_lit in_range(mx_blaster *blaster, mx_term variable)
{
    const mx_sort *sort = mx_sort_of(blaster->terms, variable);
    uint32_t width = mx_sort_bit_count(sort);
    while (sort->kind == MX_SORT_ARRAY)
        sort = sort->element;
    if (!sort->is_enumeration)
        return MX_HIGH;
    const mx_lit *bits = mx_blast(blaster, variable);
    uint32_t size = mx_sort_bit_count(sort);
    mx_lit last[32] = {0};
    for (uint32_t i = 0; i < size; i++)
        last[i] = ((sort->constructor_count - 1) >> i) & 1;
    mx_lit all = MX_HIGH;
    for (uint32_t at = 0; at < width; at += size)
        all = mx_aig_and(blaster->aig, all,
                         mx_bits_less(blaster->aig, last, bits + at, size, false) ^ 1);
    return all;
}

mx_lit mx_blast_ranges(mx_blaster *blaster)
{
    mx_lit all = MX_HIGH;
    while (blaster->new_variables.count)
        all =
            mx_aig_and(blaster->aig, all, in_range(blaster, mx_list_pop(&blaster->new_variables)));
    return all;
}

void mx_blast_bind(mx_blaster *blaster, mx_term variable, const mx_lit *bits)
{
    mx_map_put(&blaster->start, variable, blaster->bits.count + 1);
    mx_list_append(&blaster->bits, bits, mx_sort_bit_count(mx_sort_of(blaster->terms, variable)));
    mx_list_push(&blaster->new_variables, variable);
}

static void blast_select(mx_aig *aig, const mx_sort *sort, const mx_lit *array, const mx_lit *index,
                         mx_lit *out)
{
    uint32_t size = mx_sort_bit_count(sort->element), cells = mx_sort_count(sort->index);
    g_autofree mx_lit *level = g_memdup2(array, (size_t)cells * size * sizeof *array);
    for (; cells > 1; cells = (cells + 1) / 2, index++)
        for (uint32_t cell = 0; cell < cells; cell += 2)
            for (uint32_t i = 0; i < size; i++)
                level[cell / 2 * size + i] =
                    mx_aig_choose(aig, *index, level[MIN(cell + 1, cells - 1) * size + i],
                                  level[cell * size + i]);
    memcpy(out, level, size * sizeof *out);
}

static void blast_store(mx_aig *aig, const mx_sort *sort, const mx_lit *const *in, mx_lit *out)
{
    uint32_t size = mx_sort_bit_count(sort->element);
    for (uint32_t cell = 0; cell < mx_sort_count(sort->index); cell++) {
        mx_lit here = is_code(aig, in[1], mx_sort_bit_count(sort->index), cell);
        for (uint32_t i = 0; i < size; i++)
            out[cell * size + i] = mx_aig_choose(aig, here, in[2][i], in[0][cell * size + i]);
    }
}

/* Bit `i` of an operator that works bit by bit. `first` is its first operand's width. */
static mx_lit blast_bit(const mx_blaster *blaster, mx_term term, const mx_lit *const *in,
                        uint32_t i, uint32_t first)
{
    mx_aig *aig = blaster->aig;
    mx_node node = mx_node_of(blaster->terms, term);
    switch (node.op) {
    case MX_BOOL:
    case MX_CONSTRUCT:
        return (node.index >> i) & 1;
    case MX_NUMBER:
        return (mx_lit)mpz_tstbit(mpq_numref(mx_number_of(blaster->terms, term)), i);
    case MX_NOT:
    case MX_BV_NOT:
        return in[0][i] ^ 1;
    case MX_BV_AND:
        return mx_aig_and(aig, in[0][i], in[1][i]);
    case MX_BV_OR:
        return mx_aig_or(aig, in[0][i], in[1][i]);
    case MX_BV_XOR:
        return mx_aig_xor(aig, in[0][i], in[1][i]);
    case MX_ITE:
        return mx_aig_choose(aig, in[0][0], in[1][i], in[2][i]);
    case MX_EXTRACT:
        return in[0][node.index + i];
    case MX_SIGN_EXTEND:
        return in[0][MIN(i, first - 1)];
    case MX_CONCAT: {
        uint32_t low = node.sort->width - first;
        return i < low ? in[1][i] : in[0][i - low];
    }
    case MX_CONST_ARRAY:
        return in[0][i % MAX(first, 1)];
    case MX_IS:
        return is_code(aig, in[0], first, node.index);
    case MX_EQUAL:
        return mx_bits_equal(aig, in[0], in[1], first);
    case MX_BV_ULT:
    case MX_BV_SLT:
        return mx_bits_less(aig, in[0], in[1], first, node.op == MX_BV_SLT);
    default:
        g_error("the operator '%s' has no circuit", mx_op_name(node.op));
    }
}

static uint32_t visit(void *context, mx_term term, const uint32_t *starts)
{
    mx_blaster *blaster = context;
    mx_aig *aig = blaster->aig;
    mx_node node = mx_node_of(blaster->terms, term);
    uint32_t width = mx_sort_bit_count(node.sort), start = blaster->bits.count;
    g_assert(width > 0);
    mx_list_resize(&blaster->bits, start + width);
    mx_lit *out = blaster->bits.items + start;
    const mx_lit *in[3] = {out, out, out};
    for (uint32_t i = 0; i < MIN(node.arity, 3); i++)
        in[i] = blaster->bits.items + starts[i] - 1;
    const mx_sort *first = node.arity ? mx_sort_of(blaster->terms, node.args[0]) : node.sort;
    switch (node.op) {
    case MX_VARIABLE:
    case MX_NEXT:
        for (uint32_t i = 0; i < width; i++)
            out[i] = mx_aig_source(aig);
        mx_list_push(&blaster->new_variables, term);
        break;
    case MX_AND:
    case MX_OR:
        *out = *in[0];
        for (uint32_t i = 1; i < node.arity; i++)
            *out = (node.op == MX_AND ? mx_aig_and : mx_aig_or)(aig, *out,
                                                                blaster->bits.items[starts[i] - 1]);
        break;
    case MX_BV_ADD:
    case MX_BV_SUB:
        mx_bits_add(aig, in[0], in[1], node.op == MX_BV_SUB, out, width);
        break;
    case MX_BV_MUL:
        mx_bits_multiply(aig, in[0], in[1], out, width);
        break;
    case MX_BV_UDIV:
    case MX_BV_UREM:
        mx_bits_divide(aig, in[0], in[1], node.op == MX_BV_UREM, out, width);
        break;
    case MX_BV_SHL:
    case MX_BV_LSHR:
    case MX_BV_ASHR:
        mx_bits_shift(aig, in[0], in[1], node.op == MX_BV_SHL,
                      node.op == MX_BV_ASHR ? in[0][width - 1] : MX_LOW, out, width);
        break;
    case MX_SELECT:
        blast_select(aig, first, in[0], in[1], out);
        break;
    case MX_STORE:
        blast_store(aig, first, in, out);
        break;
    default:
        for (uint32_t i = 0; i < width; i++)
            out[i] = blast_bit(blaster, term, in, i, mx_sort_bit_count(first));
    }
    return start + 1;
}

const mx_lit *mx_blast(mx_blaster *blaster, mx_term term)
{
    uint32_t start = mx_walk(blaster->terms, term, &blaster->start, visit, blaster);
    return blaster->bits.items + start - 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of sorts is limited */
mx_term mx_bits_to_value(mx_terms *terms, const mx_sort *sort, const uint32_t *bits)
{
    if (sort->kind == MX_SORT_ARRAY) {
        g_auto(mx_map) cells = {0};
        size_t size = mx_sort_bit_count(sort->element);
        for (uint32_t cell = 0; cell < mx_sort_count(sort->index); cell++)
            mx_map_put(&cells, mx_value_at(terms, sort->index, cell),
                       mx_bits_to_value(terms, sort->element, bits + cell * size));
        return mx_value_array(terms, sort, &cells, mx_value_default(terms, sort->element));
    }
    if (sort->kind == MX_SORT_BOOL)
        return mx_bool(bits[0]);
    mpz_t number;
    mpz_init(number);
    for (uint32_t i = mx_sort_bit_count(sort); i-- > 0;)
        if (bits[i])
            mpz_setbit(number, i);
    /* An enumeration that nothing depends on may be left with a spare code. */
    mx_term value =
        sort->kind == MX_SORT_BITS
            ? mx_integer(terms, sort, number)
            : mx_value_at(terms, sort, MIN(mpz_get_ui(number), mx_sort_count(sort) - 1));
    mpz_clear(number);
    return value;
}

mx_term mx_bit_test(mx_terms *terms, mx_term term, uint32_t position, bool value)
{
    const mx_sort *sort = mx_sort_of(terms, term);
    for (; sort->kind == MX_SORT_ARRAY; sort = sort->element) {
        uint32_t size = mx_sort_bit_count(sort->element);
        g_assert(size > 0);
        term = mx_binary(terms, MX_SELECT, term, mx_value_at(terms, sort->index, position / size));
        position %= size;
    }
    if (sort->kind == MX_SORT_BOOL)
        return value ? term : mx_negate(terms, term);
    if (sort->kind == MX_SORT_BITS) {
        mx_term bit = mx_extract(terms, term, position, position);
        return mx_binary(terms, MX_EQUAL, bit, mx_small(terms, mx_sort_of(terms, bit), value));
    }
    g_auto(mx_list) cases = {0};
    for (uint32_t code = 0; code < sort->constructor_count; code++)
        if (((code >> position) & 1) == value)
            mx_list_push(&cases, mx_binary(terms, MX_EQUAL, term, mx_value_at(terms, sort, code)));
    return mx_any(terms, &cases);
}
