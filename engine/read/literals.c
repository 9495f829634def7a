/* Numbers, exact at any size. */
#include "engine/read/reader.h"

#include <string.h>

static mx_term read_digits(mx_reader *reader, const mx_sort *sort, const char *digits, int base)
{
    mpz_t number;
    mpz_init_set_str(number, digits, base);
    mx_term term = mx_integer(reader->terms, sort, number);
    mpz_clear(number);
    return term;
}

static mx_term read_decimal(mx_reader *reader, const mx_sexp *atom)
{
    size_t length = strcspn(atom->text, "eE");
    gint64 exponent = 0;
    if (atom->text[length] &&
        !g_ascii_string_to_signed(atom->text + length + 1, 10, -MX_MAX_EXPONENT, MX_MAX_EXPONENT,
                                  &exponent, NULL))
        return mx_refuse(reader, atom, "this exponent is past the limit of %d", MX_MAX_EXPONENT);
    g_autofree char *digits = g_strndup(atom->text, length);
    char *point = strchr(digits, '.');
    if (point) {
        exponent -= (gint64)strlen(point + 1);
        memmove(point, point + 1, strlen(point));
    }
    mpq_t value, scale;
    mpq_inits(value, scale, NULL);
    mpq_set_str(value, digits, 10);
    mpz_ui_pow_ui(mpq_numref(scale), 10, (unsigned long)ABS(exponent));
    (exponent < 0 ? mpq_div : mpq_mul)(value, value, scale);
    mx_term term = mx_rational(reader->terms, reader->terms->sorts.real, value);
    mpq_clears(value, scale, NULL);
    return term;
}

static const mx_sort *bits_sort(mx_reader *reader, const mx_sexp *at, uint64_t width)
{
    bool ok = mx_check_theory(reader, at, MX_THEORY_BITS, "bit-vectors") &&
              mx_check_width(reader, at, width);
    return ok ? mx_sort_bits(&reader->terms->sorts, (uint32_t)width) : NULL;
}

mx_term mx_read_literal(mx_reader *reader, const mx_sexp *atom)
{
    switch (atom->kind) {
    case MX_SEXP_NUMERAL:
        if (!mx_check_theory(reader, atom, MX_THEORY_INTEGERS | MX_THEORY_REALS,
                             "numbers; a bit-vector is written #b0101, #x5 or (_ bv5 4)"))
            return MX_NO_TERM;
        return read_digits(reader, reader->terms->sorts.integer, atom->text, 10);
    case MX_SEXP_DECIMAL:
        return mx_check_theory(reader, atom, MX_THEORY_REALS, "decimals")
                   ? read_decimal(reader, atom)
                   : MX_NO_TERM;
    case MX_SEXP_BITS: {
        bool is_hex = g_ascii_tolower(atom->text[1]) == 'x';
        const mx_sort *sort = bits_sort(reader, atom, strlen(atom->text + 2) * (is_hex ? 4 : 1));
        return sort ? read_digits(reader, sort, atom->text + 2, is_hex ? 16 : 2) : MX_NO_TERM;
    }
    case MX_SEXP_KEYWORD:
        return mx_refuse(reader, atom, "expected a term, not :%s; is a ')' missing before it?",
                         atom->text);
    default:
        return mx_refuse(reader, atom, "strings are not supported");
    }
}

static bool is_digits(const char *text)
{
    return text[0] && !text[strspn(text, "0123456789")];
}

mx_term mx_read_indexed_literal(mx_reader *reader, const mx_sexp *list)
{
    uint32_t width = 0;
    if (list->count != 3 || list->items[1].kind != MX_SEXP_SYMBOL || list->items[1].is_primed ||
        !g_str_has_prefix(list->items[1].text, "bv") || !is_digits(list->items[1].text + 2))
        return mx_refuse(reader, list, "the only indexed constant is (_ bvN width)");
    if (!mx_read_numeral(reader, &list->items[2], &width))
        return MX_NO_TERM;
    const mx_sort *sort = bits_sort(reader, list, width);
    return sort ? read_digits(reader, sort, list->items[1].text + 2, 10) : MX_NO_TERM;
}

mx_term mx_read_element(mx_reader *reader, const mx_sexp *name, const mx_sort *sort)
{
    guint64 position = 0;
    if (sort->kind != MX_SORT_DECLARED ||
        !g_ascii_string_to_unsigned(name->text + 1, 10, 0, UINT32_MAX, &position, NULL))
        return mx_refuse(reader, name, "expected an element of a declared sort: (as @0 S)");
    return mx_term_make(reader->terms, MX_ELEMENT, sort, (uint32_t)position, NULL, 0);
}

/* Only a polynomial in x gets through, since a solver will parse the text. */
/* NOLINTNEXTLINE(misc-no-recursion): `depth` limits it */
static bool write_polynomial(GString *out, const mx_sexp *sexp, unsigned depth)
{
    static const char *const words[] = {"x", "+", "-", "*", "^", NULL};
    if (sexp->kind != MX_SEXP_LIST) {
        g_string_append(out, sexp->text);
        return sexp->kind == MX_SEXP_NUMERAL || (sexp->kind == MX_SEXP_SYMBOL && !sexp->is_primed &&
                                                 g_strv_contains(words, sexp->text));
    }
    for (uint32_t i = 0; i < sexp->count; i++) {
        g_string_append_c(out, i ? ' ' : '(');
        if (depth == 0 || !write_polynomial(out, &sexp->items[i], depth - 1))
            return false;
    }
    g_string_append_c(out, ')');
    return sexp->count > 1;
}

mx_term mx_read_algebraic(mx_reader *reader, const mx_sexp *list)
{
    g_autoptr(GString) text = g_string_new("(root-obj ");
    if (list->count != 3 || !write_polynomial(text, &list->items[1], 8) ||
        list->items[2].kind != MX_SEXP_NUMERAL)
        return mx_refuse(reader, list, "expected (root-obj POLYNOMIAL index), in the variable x");
    g_string_append_printf(text, " %s)", list->items[2].text);
    return mx_algebraic(reader->terms, text->str);
}
