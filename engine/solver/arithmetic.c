#include "engine/solver/arithmetic.h"

#include <string.h>

mx_lit mx_bits_equal(mx_aig *aig, const mx_lit *a, const mx_lit *b, uint32_t width)
{
    /* From the top, so that comparisons with small constants share their zeros. */
    mx_lit equal = MX_HIGH;
    for (uint32_t i = width; i-- > 0;)
        equal = mx_aig_and(aig, equal, mx_aig_xor(aig, a[i], b[i]) ^ 1);
    return equal;
}

/* True if at least two are. */
static mx_lit majority(mx_aig *aig, mx_lit a, mx_lit b, mx_lit c)
{
    const mx_lit votes[] = {a, b, c, a, b};
    for (int i = 0; i < 3; i++)
        if (votes[i] <= MX_HIGH)
            return (votes[i] == MX_HIGH ? mx_aig_or : mx_aig_and)(aig, votes[i + 1], votes[i + 2]);
    return mx_aig_choose(aig, mx_aig_xor(aig, a, b), c, a);
}

mx_lit mx_bits_less(mx_aig *aig, const mx_lit *a, const mx_lit *b, uint32_t width, bool is_signed)
{
    mx_lit less = MX_LOW;
    for (uint32_t i = 0; i < width; i++) {
        mx_lit flip = is_signed && i == width - 1;
        less = majority(aig, a[i] ^ 1 ^ flip, b[i] ^ flip, less);
    }
    return less;
}

mx_lit mx_bits_add(mx_aig *aig, const mx_lit *a, const mx_lit *b, bool subtracts, mx_lit *out,
                   uint32_t width)
{
    mx_lit carry = subtracts;
    for (uint32_t i = 0; i < width; i++) {
        mx_lit x = a[i], y = b[i] ^ subtracts;
        out[i] = mx_aig_xor(aig, mx_aig_xor(aig, x, y), carry);
        carry = majority(aig, x, y, carry);
    }
    return carry;
}

static uint32_t count_of(const mx_lit *word, uint32_t width, mx_lit constant)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < width; i++)
        count += word[i] == constant;
    return count;
}

void mx_bits_multiply(mx_aig *aig, const mx_lit *a, const mx_lit *b, mx_lit *out, uint32_t width)
{
    /* The word with more constant bits picks the rows. If they are mostly ones, as in a small
     * negative number, a * b = -a - a * ~b has fewer. */
    bool swaps = count_of(a, width, MX_LOW) + count_of(a, width, MX_HIGH) >
                 count_of(b, width, MX_LOW) + count_of(b, width, MX_HIGH);
    const mx_lit *factor = swaps ? b : a, *picks = swaps ? a : b;
    bool inverts = count_of(picks, width, MX_HIGH) > count_of(picks, width, MX_LOW) + 1;
    g_autofree mx_lit *row = g_new(mx_lit, width);
    memset(out, 0, width * sizeof *out);
    if (inverts)
        mx_bits_add(aig, out, factor, true, out, width);
    for (uint32_t shift = 0; shift < width; shift++) {
        mx_lit pick = picks[shift] ^ inverts;
        if (pick == MX_LOW)
            continue;
        for (uint32_t i = 0; i < width - shift; i++)
            row[i] = mx_aig_and(aig, factor[i], pick);
        mx_bits_add(aig, out + shift, row, inverts, out + shift, width - shift);
    }
}

void mx_bits_divide(mx_aig *aig, const mx_lit *a, const mx_lit *b, bool wants_remainder,
                    mx_lit *out, uint32_t width)
{
    /* Long division in place. After taking in n bits the remainder has at most n. A divisor
     * whose top bit is known also bounds it, which keeps division by a small constant small. */
    uint32_t length = width;
    while (length > 0 && b[length - 1] == MX_LOW)
        length--;
    bool is_bounded = length > 0 && b[length - 1] == MX_HIGH;
    g_autofree mx_lit *rest = g_memdup2(a, width * sizeof *a);
    g_autofree mx_lit *difference = g_new(mx_lit, width);
    for (uint32_t shift = width; shift-- > 0;) {
        uint32_t taken = width - shift;
        mx_lit fits = mx_bits_add(aig, rest + shift, b, true, difference, taken);
        for (uint32_t i = taken; i < length; i++)
            fits = mx_aig_and(aig, fits, b[i] ^ 1);
        for (uint32_t i = 0; i < taken; i++)
            rest[shift + i] = is_bounded && i >= length
                                  ? MX_LOW
                                  : mx_aig_choose(aig, fits, difference[i], rest[shift + i]);
        out[shift] = fits;
    }
    if (wants_remainder)
        memcpy(out, rest, width * sizeof *out);
}

void mx_bits_shift(mx_aig *aig, const mx_lit *a, const mx_lit *amount, bool is_left, mx_lit fill,
                   mx_lit *out, uint32_t width)
{
    memcpy(out, a, width * sizeof *out);
    mx_lit too_far = MX_LOW;
    for (uint32_t stage = 0; stage < width; stage++) {
        if (stage >= 31 || (1U << stage) >= width) {
            too_far = mx_aig_or(aig, too_far, amount[stage]);
            continue;
        }
        uint32_t distance = 1U << stage;
        for (uint32_t n = 0; n < width; n++) {
            uint32_t i = is_left ? width - 1 - n : n;
            mx_lit moved =
                n + distance >= width ? fill : out[is_left ? i - distance : i + distance];
            out[i] = mx_aig_choose(aig, amount[stage], moved, out[i]);
        }
    }
    for (uint32_t i = 0; i < width; i++)
        out[i] = mx_aig_choose(aig, too_far, fill, out[i]);
}
