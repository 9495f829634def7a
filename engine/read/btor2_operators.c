#include "engine/read/btor2_operators.h"

#include "engine/model/derived.h"
#include "engine/model/limits.h"

static uint32_t width_of(const mx_terms *terms, mx_term word)
{
    return mx_sort_of(terms, word)->width;
}

static mx_term like(mx_terms *terms, mx_term word, long value)
{
    return mx_small(terms, mx_sort_of(terms, word), value);
}

static mx_term bit(mx_terms *terms, bool value)
{
    return mx_small(terms, mx_sort_bits(&terms->sorts, 1), value);
}

const mx_sort *mx_btor2_sort_of(mx_terms *terms, mx_term value)
{
    const mx_sort *sort = mx_sort_of(terms, value);
    return sort->kind == MX_SORT_BOOL ? mx_sort_bits(&terms->sorts, 1) : sort;
}

mx_term mx_btor2_word(mx_terms *terms, mx_term value)
{
    mx_node node = mx_node_of(terms, value);
    if (node.sort->kind != MX_SORT_BOOL)
        return value;
    if (node.op == MX_BOOL)
        return bit(terms, value == MX_TRUE);
    mx_term one = bit(terms, true);
    if (node.op == MX_EQUAL && node.args[1] == one)
        return node.args[0];
    return mx_ternary(terms, MX_ITE, value, one, bit(terms, false));
}

mx_term mx_btor2_value(mx_terms *terms, mx_term word)
{
    mx_node node = mx_node_of(terms, word);
    if (node.sort->width != 1)
        return word;
    mx_term one = bit(terms, true);
    if (node.op == MX_NUMBER)
        return mx_bool(word == one);
    if (node.op == MX_ITE && node.args[1] == one && node.args[2] == bit(terms, false))
        return node.args[0];
    return mx_binary(terms, MX_EQUAL, word, one);
}

mx_term mx_btor2_invert(mx_terms *terms, mx_term value)
{
    return width_of(terms, value) ? mx_unary(terms, MX_BV_NOT, value) : mx_negate(terms, value);
}

static mx_term increment(mx_terms *terms, mx_term a)
{
    return mx_binary(terms, MX_BV_ADD, a, like(terms, a, 1));
}

static mx_term decrement(mx_terms *terms, mx_term a)
{
    return mx_binary(terms, MX_BV_SUB, a, like(terms, a, 1));
}

static mx_term is_zero(mx_terms *terms, mx_term a)
{
    if (width_of(terms, a) == 1)
        return mx_negate(terms, mx_btor2_value(terms, a));
    return mx_binary(terms, MX_EQUAL, a, like(terms, a, 0));
}

static mx_term is_all_ones(mx_terms *terms, mx_term a)
{
    if (width_of(terms, a) == 1)
        return mx_btor2_value(terms, a);
    return mx_binary(terms, MX_EQUAL, a, mx_unary(terms, MX_BV_NOT, like(terms, a, 0)));
}

/* Folds the word in half until one bit is left, so a wide one takes few terms. */
static mx_term parity(mx_terms *terms, mx_term a)
{
    for (uint32_t width; (width = width_of(terms, a)) > 1;) {
        mx_term high =
            mx_zero_extend(terms, mx_extract(terms, a, width - 1, width - width / 2), width % 2);
        a = mx_binary(terms, MX_BV_XOR, high, mx_extract(terms, a, width - width / 2 - 1, 0));
    }
    return a;
}

static mx_term rotate(mx_terms *terms, mx_term a, mx_term amount, mx_op forth, mx_op back)
{
    uint32_t width = width_of(terms, a);
    mx_term turn = width & (width - 1)
                       ? mx_binary(terms, MX_BV_UREM, amount, like(terms, a, width))
                       : mx_binary(terms, MX_BV_AND, amount, like(terms, a, width - 1));
    mx_term rest = mx_binary(terms, MX_BV_SUB, like(terms, a, width), turn);
    mx_term moved = mx_binary(terms, forth, a, turn);
    return mx_binary(terms, MX_BV_OR, moved, mx_binary(terms, back, a, rest));
}

static mx_term rotate_left(mx_terms *terms, mx_term a, mx_term amount)
{
    return rotate(terms, a, amount, MX_BV_SHL, MX_BV_LSHR);
}

static mx_term rotate_right(mx_terms *terms, mx_term a, mx_term amount)
{
    return rotate(terms, a, amount, MX_BV_LSHR, MX_BV_SHL);
}

static mx_term sign_of(mx_terms *terms, mx_term a)
{
    uint32_t top = width_of(terms, a) - 1;
    return mx_btor2_value(terms, mx_extract(terms, a, top, top));
}

static mx_term signs_differ(mx_terms *terms, mx_term a, mx_term b)
{
    return sign_of(terms, mx_binary(terms, MX_BV_XOR, a, b));
}

static mx_term unsigned_sum_overflows(mx_terms *terms, mx_term a, mx_term b)
{
    return mx_binary(terms, MX_BV_ULT, mx_binary(terms, MX_BV_ADD, a, b), a);
}

static mx_term signed_sum_overflows(mx_terms *terms, mx_term a, mx_term b)
{
    mx_term flips = signs_differ(terms, a, mx_binary(terms, MX_BV_ADD, a, b));
    return mx_binary(terms, MX_AND, mx_negate(terms, signs_differ(terms, a, b)), flips);
}

static mx_term signed_difference_overflows(mx_terms *terms, mx_term a, mx_term b)
{
    mx_term flips = signs_differ(terms, a, mx_binary(terms, MX_BV_SUB, a, b));
    return mx_binary(terms, MX_AND, signs_differ(terms, a, b), flips);
}

/* Whether the exact product differs from its own lower half, extended. */
static mx_term product_overflows(mx_terms *terms, mx_term a, mx_term b,
                                 mx_term (*extend)(mx_terms *, mx_term, uint32_t))
{
    uint32_t width = width_of(terms, a);
    mx_term wide = extend(terms, a, width);
    mx_term product = mx_binary(terms, MX_BV_MUL, wide, extend(terms, b, width));
    mx_term kept = extend(terms, mx_extract(terms, product, width - 1, 0), width);
    return mx_negate(terms, mx_binary(terms, MX_EQUAL, product, kept));
}

static mx_term unsigned_product_overflows(mx_terms *terms, mx_term a, mx_term b)
{
    return product_overflows(terms, a, b, mx_zero_extend);
}

static mx_term signed_product_overflows(mx_terms *terms, mx_term a, mx_term b)
{
    return product_overflows(terms, a, b, mx_sign_extend);
}

/* The least number is the one negative number whose negation is negative too. */
static mx_term signed_quotient_overflows(mx_terms *terms, mx_term a, mx_term b)
{
    mx_term is_least = sign_of(terms, mx_binary(terms, MX_BV_AND, a, mx_minus(terms, a)));
    return mx_binary(terms, MX_AND, is_least, is_all_ones(terms, b));
}

/* An unsigned quotient is never above its dividend. */
static mx_term never_overflows(mx_terms *terms G_GNUC_UNUSED, mx_term a G_GNUC_UNUSED,
                               mx_term b G_GNUC_UNUSED)
{
    return MX_FALSE;
}

static const mx_btor2_operator operators[] = {
    {"not", 1, .op = MX_BV_NOT},
    {"and", 2, .op = MX_BV_AND},
    {"or", 2, .op = MX_BV_OR},
    {"xor", 2, .op = MX_BV_XOR},
    {"nand", 2, .op = MX_BV_AND, .negates = true},
    {"nor", 2, .op = MX_BV_OR, .negates = true},
    {"xnor", 2, .op = MX_BV_XOR, .negates = true},
    {"iff", 2, MX_BTOR2_BITS, .op = MX_EQUAL},
    {"implies", 2, MX_BTOR2_BITS, .binary = mx_implies},
    {"eq", 2, MX_BTOR2_ALIKE, .op = MX_EQUAL},
    {"neq", 2, MX_BTOR2_ALIKE, .op = MX_EQUAL, .negates = true},
    {"ite", 3, MX_BTOR2_CHOICE, .op = MX_ITE},

    {"concat", 2, MX_BTOR2_CONCAT, .op = MX_CONCAT},
    {"slice", 1, MX_BTOR2_SLICE, .op = MX_EXTRACT},
    {"uext", 1, MX_BTOR2_EXTEND, .extend = mx_zero_extend},
    {"sext", 1, MX_BTOR2_EXTEND, .extend = mx_sign_extend},
    {"redand", 1, .unary = is_all_ones},
    {"redor", 1, .unary = is_zero, .negates = true},
    {"redxor", 1, .unary = parity},
    {"sll", 2, .op = MX_BV_SHL},
    {"srl", 2, .op = MX_BV_LSHR},
    {"sra", 2, .op = MX_BV_ASHR},
    {"rol", 2, .binary = rotate_left},
    {"ror", 2, .binary = rotate_right},

    {"ult", 2, .op = MX_BV_ULT},
    {"ugt", 2, .op = MX_BV_ULT, .swaps = true},
    {"ugte", 2, .op = MX_BV_ULT, .negates = true},
    {"ulte", 2, .op = MX_BV_ULT, .swaps = true, .negates = true},
    {"slt", 2, .op = MX_BV_SLT},
    {"sgt", 2, .op = MX_BV_SLT, .swaps = true},
    {"sgte", 2, .op = MX_BV_SLT, .negates = true},
    {"slte", 2, .op = MX_BV_SLT, .swaps = true, .negates = true},

    {"inc", 1, .unary = increment},
    {"dec", 1, .unary = decrement},
    {"neg", 1, .unary = mx_minus},
    {"add", 2, .op = MX_BV_ADD},
    {"sub", 2, .op = MX_BV_SUB},
    {"mul", 2, .op = MX_BV_MUL},
    {"udiv", 2, .op = MX_BV_UDIV},
    {"urem", 2, .op = MX_BV_UREM},
    {"sdiv", 2, .binary = mx_bv_sdiv},
    {"srem", 2, .binary = mx_bv_srem},
    {"smod", 2, .binary = mx_bv_smod},
    {"uaddo", 2, .binary = unsigned_sum_overflows},
    {"saddo", 2, .binary = signed_sum_overflows},
    {"usubo", 2, .op = MX_BV_ULT},
    {"ssubo", 2, .binary = signed_difference_overflows},
    {"umulo", 2, MX_BTOR2_PRODUCT, .binary = unsigned_product_overflows},
    {"smulo", 2, MX_BTOR2_PRODUCT, .binary = signed_product_overflows},
    {"udivo", 2, .binary = never_overflows},
    {"sdivo", 2, .binary = signed_quotient_overflows},

    {"read", 2, MX_BTOR2_CELL, .op = MX_SELECT},
    {"write", 3, MX_BTOR2_CELL, .op = MX_STORE},
};

const mx_btor2_operator *mx_btor2_operator_named(mx_word name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (mx_word_is(name, operators[i].name))
            return &operators[i];
    return NULL;
}

uint32_t mx_btor2_index_count(const mx_btor2_operator *row)
{
    return row->takes == MX_BTOR2_SLICE ? 2 : row->takes == MX_BTOR2_EXTEND;
}

static const char *unless(bool fits, const char *wanted)
{
    return fits ? NULL : wanted;
}

const char *mx_btor2_misfit(mx_terms *terms, const mx_btor2_operator *row, const mx_term *operands,
                            const uint32_t *indices)
{
    const mx_sort *first = mx_btor2_sort_of(terms, operands[0]);
    const mx_sort *second = mx_btor2_sort_of(terms, operands[row->operand_count > 1]);
    const mx_sort *last = mx_btor2_sort_of(terms, operands[row->operand_count - 1]);
    uint64_t width = first->width;
    switch (row->takes) {
    case MX_BTOR2_WORDS:
        return unless(width && first == last, "bit-vectors of one width");
    case MX_BTOR2_PRODUCT:
        return unless(width && first == last && 2 * width <= MX_MAX_WIDTH,
                      "bit-vectors of one width, up to half the limit on width");
    case MX_BTOR2_BITS:
        return unless(width == 1 && first == last, "operands of one bit");
    case MX_BTOR2_ALIKE:
        return unless(first == last, "operands of one sort");
    case MX_BTOR2_CONCAT:
        return unless(width && last->width, "bit-vectors");
    case MX_BTOR2_EXTEND:
        return unless(width && width + indices[0] <= MX_MAX_WIDTH,
                      "a bit-vector, and keeps within the limit on width");
    case MX_BTOR2_SLICE:
        return unless(width > indices[0] && indices[0] >= indices[1],
                      "a bit-vector, then an upper and a lower bit that it has");
    case MX_BTOR2_CHOICE:
        return unless(width == 1 && second == last, "one bit, then two operands of one sort");
    default:
        return unless(first->kind == MX_SORT_ARRAY && second == first->index &&
                          (row->operand_count == 2 || last == first->element),
                      "an array, then operands of its index's and element's sorts");
    }
}

/* The result, if the operator needs no bit-vectors made of these Booleans. */
static mx_term apply_to_booleans(mx_terms *terms, const mx_btor2_operator *row, const mx_term *in)
{
    if (row->takes == MX_BTOR2_CHOICE)
        return mx_ternary(terms, MX_ITE, in[0], in[1], in[2]);
    if (mx_sort_of(terms, in[0])->kind != MX_SORT_BOOL)
        return MX_NO_TERM;
    switch (row->op) {
    case MX_BV_NOT:
        return mx_negate(terms, in[0]);
    case MX_BV_AND:
        return mx_binary(terms, MX_AND, in[0], in[1]);
    case MX_BV_OR:
        return mx_binary(terms, MX_OR, in[0], in[1]);
    case MX_BV_XOR:
        return mx_negate(terms, mx_binary(terms, MX_EQUAL, in[0], in[1]));
    case MX_EQUAL:
        return mx_binary(terms, MX_EQUAL, in[0], in[1]);
    default:
        return row->takes == MX_BTOR2_BITS ? row->binary(terms, in[0], in[1]) : MX_NO_TERM;
    }
}

static mx_term apply_to_words(mx_terms *terms, const mx_btor2_operator *row,
                              const mx_term *operands, const uint32_t *indices)
{
    mx_term in[3] = {0};
    for (uint32_t i = 0; i < row->operand_count; i++)
        in[row->swaps ? 1 - i : i] = mx_btor2_word(terms, operands[i]);
    if (row->unary)
        return row->unary(terms, in[0]);
    if (row->binary)
        return row->binary(terms, in[0], in[1]);
    if (row->extend)
        return row->extend(terms, in[0], indices[0]);
    return row->op == MX_EXTRACT ? mx_extract(terms, in[0], indices[0], indices[1])
                                 : mx_nary(terms, row->op, in, row->operand_count);
}

mx_term mx_btor2_apply(mx_terms *terms, const mx_btor2_operator *row, const mx_term *operands,
                       const uint32_t *indices)
{
    mx_term value = apply_to_booleans(terms, row, operands);
    if (!value)
        value = mx_btor2_value(terms, apply_to_words(terms, row, operands, indices));
    return row->negates ? mx_btor2_invert(terms, value) : value;
}
