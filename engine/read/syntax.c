#include "engine/read/syntax.h"

#include <string.h>

#define DIGITS "0123456789"

void mx_sexp_builder_init(mx_sexp_builder *builder, mx_arena *arena)
{
    *builder = (mx_sexp_builder){arena, g_array_new(FALSE, FALSE, sizeof(mx_sexp)), 0};
    mx_sexp_open(builder, MX_SEXP_LIST, 0);
}

void mx_sexp_builder_clear(mx_sexp_builder *builder)
{
    g_array_unref(builder->pending);
}

void mx_sexp_add(mx_sexp_builder *builder, mx_sexp item)
{
    g_array_append_val(builder->pending, item);
}

void mx_sexp_open(mx_sexp_builder *builder, mx_sexp_kind kind, uint32_t offset)
{
    mx_sexp_add(builder, (mx_sexp){.kind = kind, .offset = offset, .count = builder->open});
    builder->open = builder->pending->len - 1;
}

mx_sexp mx_sexp_close(mx_sexp_builder *builder)
{
    uint32_t position = builder->open;
    mx_sexp *list = &g_array_index(builder->pending, mx_sexp, position);
    builder->open = list->count;
    list->count = builder->pending->len - position - 1;
    list->items = mx_arena_copy(builder->arena, list + 1, list->count * sizeof *list);
    mx_sexp closed = *list;
    g_array_set_size(builder->pending, position + 1);
    return closed;
}

static bool classify_number(mx_sexp *atom, mx_fault *fault)
{
    const char *at = atom->text + (atom->text[0] == '-');
    at += strspn(at, DIGITS);
    atom->kind = *at ? MX_SEXP_DECIMAL : MX_SEXP_NUMERAL;
    if (*at == '.' && g_ascii_isdigit(at[1]))
        at += 1 + strspn(at + 1, DIGITS);
    if (*at == 'e' || *at == 'E') {
        const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
        at = g_ascii_isdigit(*digits) ? digits + strspn(digits, DIGITS) : at;
    }
    return !*at ||
           mx_fail(fault, atom->offset,
                   "'%.60s' is no number, and a name cannot start with a digit", atom->text);
}

static bool classify_bits(mx_sexp *atom, mx_fault *fault)
{
    char base = g_ascii_tolower(atom->text[1]);
    const char *digits = base == 'b' ? "01" : base == 'x' ? DIGITS "abcdefABCDEF" : NULL;
    atom->kind = MX_SEXP_BITS;
    if (digits && atom->text[2] && !atom->text[2 + strspn(atom->text + 2, digits)])
        return true;
    return mx_fail(fault, atom->offset, "'%.60s' is no bit-vector: write #b0101 or #x5f",
                   atom->text);
}

/* Papers print the prime as a closing quote, and people paste it. */
static size_t prime_length(const char *text, size_t length)
{
    if (length >= 1 && text[length - 1] == '\'')
        return 1;
    return length >= 3 && !memcmp(text + length - 3, "\u2019", 3) ? 3 : 0;
}

static bool read_symbol(mx_arena *arena, const char *text, size_t length, mx_sexp *atom,
                        mx_fault *fault)
{
    size_t prime = prime_length(text, length);
    length -= prime;
    atom->is_quoted = length >= 2 && text[0] == '|' && text[length - 1] == '|';
    if (atom->is_quoted) {
        text++;
        length -= 2;
        if (!prime) {
            prime = prime_length(text, length);
            length -= prime;
        }
    }
    atom->kind = MX_SEXP_SYMBOL;
    atom->is_primed = prime > 0;
    atom->text = mx_arena_text(arena, text, length);
    if (prime_length(text, length))
        return mx_fail(fault, atom->offset, "a name takes one prime at most");
    if (memchr(text, '|', length))
        return mx_fail(fault, atom->offset, "bars must enclose the whole of a name");
    return length || atom->is_quoted || mx_fail(fault, atom->offset, "a name is missing here");
}

bool mx_sexp_atom(mx_arena *arena, const char *text, size_t length, uint32_t offset, mx_sexp *atom,
                  mx_fault *fault)
{
    *atom = (mx_sexp){.offset = offset};
    if (!g_utf8_validate_len(text, length, NULL))
        return mx_fail(fault, offset, "this is not UTF-8 text; save the file as UTF-8");
    size_t sign = length > 1 && text[0] == '-';
    bool is_number = length && g_ascii_isdigit(text[sign]);
    if (length > 1 && text[0] == ':') {
        atom->kind = MX_SEXP_KEYWORD;
        atom->text = mx_arena_text(arena, text + 1, length - 1);
        return true;
    }
    if (!is_number && !(length && text[0] == '#'))
        return read_symbol(arena, text, length, atom, fault);
    atom->text = mx_arena_text(arena, text, length);
    return is_number ? classify_number(atom, fault) : classify_bits(atom, fault);
}

bool mx_sexp_is(const mx_sexp *sexp, const char *symbol)
{
    return sexp->kind == MX_SEXP_SYMBOL && !sexp->is_primed && !strcmp(sexp->text, symbol);
}

bool mx_sexp_starts(const mx_sexp *sexp, const char *word)
{
    return sexp->kind == MX_SEXP_LIST && sexp->count > 0 && !sexp->items[0].is_quoted &&
           mx_sexp_is(&sexp->items[0], word);
}
