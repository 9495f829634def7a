/* Operator precedence parsing, with a stack of operators and one of operands. */
#include "engine/read/infix.h"

#include "engine/read/parse.h"

#include <string.h>

/* An operator that waits for its operands; MX_LTL_ATOM stands for an opening parenthesis. */
typedef struct {
    mx_ltl_op op;
    const char *at;
} pending;

typedef struct {
    mx_reader *reader;
    const char *text;
    const char *at, *end; /* the token being read */
    GArray *parts, *waiting;
    mx_list operands;
    bool wants_operand;
} parser;

#define refuse(in, ...) mx_fail((in)->reader->fault, (uint32_t)((in)->at - (in)->text), __VA_ARGS__)
#define TOKEN(in) (int)MIN((in)->end - (in)->at, 100), (in)->at

/* As other tools and papers spell them. */
static const struct {
    const char *spelling;
    mx_ltl_op op;
} aliases[] = {
    {"&&", MX_LTL_AND},     {"||", MX_LTL_OR},     {"\u00AC", MX_LTL_NOT},
    {"\u2227", MX_LTL_AND}, {"\u2228", MX_LTL_OR}, {"\u2192", MX_LTL_IMPLIES},
    {"\u2194", MX_LTL_IFF},
};

/* The brace that closes the one at `open`, or else the end of the text. */
static const char *closing_brace(const char *open)
{
    for (bool is_quoted = false; *open && (is_quoted || *open != '}'); open++)
        is_quoted ^= *open == '|';
    return open;
}

size_t mx_infix_length(const char *list)
{
    const char *at = list;
    while (*at && *at != ',')
        at = *at == '{' ? closing_brace(at) : at + 1;
    return (size_t)(at - list);
}

static const char *after_space(const char *at)
{
    while (g_unichar_isspace(g_utf8_get_char(at)) || g_str_has_prefix(at, "\uFEFF") ||
           g_str_has_prefix(at, "\u200B"))
        at = g_utf8_next_char(at);
    return at;
}

static const char *after_name(const char *at)
{
    while (g_unichar_isalnum(g_utf8_get_char(at)) || (*at && strchr("_.$@~#?'", *at)) ||
           g_str_has_prefix(at, "\u2019") || (*at == '-' && at[1] != '>'))
        at = g_utf8_next_char(at);
    return at;
}

/* The operator that the text starts with, or MX_LTL_ATOM. Moves `*at` past it. */
static mx_ltl_op take_operator(const char **at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (g_str_has_prefix(*at, aliases[i].spelling)) {
            *at += strlen(aliases[i].spelling);
            return aliases[i].op;
        }
    }
    mx_ltl_op op = MX_LTL_OP_COUNT - 1;
    while (!g_str_has_prefix(*at, mx_ltl_operators[op].spelling))
        op--;
    *at += strlen(mx_ltl_operators[op].spelling);
    return op;
}

/* One operator's letter, or several as in GF that are no name in the task. */
static bool spells_operators(const parser *in)
{
    g_autofree char *word = g_strndup(in->at, (size_t)(in->end - in->at));
    if (!word[1])
        return strchr("GFXURWYHOS", *word);
    return !word[strspn(word, "GFXYHO")] && !g_hash_table_contains(in->reader->variables, word) &&
           !g_hash_table_contains(in->reader->globals, word);
}

static bool push_part(parser *in, mx_ltl_part part)
{
    mx_list_push(&in->operands, mx_ltl_add(in->parts, part));
    return in->parts->len <= MX_MAX_FORMULA_PARTS ||
           refuse(in, "the formula is past the limit of %d subformulas", MX_MAX_FORMULA_PARTS);
}

static pending top(const parser *in)
{
    return g_array_index(in->waiting, pending, in->waiting->len - 1);
}

/* Applies the waiting operators that bind tighter than `binding`, back to a parenthesis. */
static bool reduce(parser *in, int binding)
{
    while (in->waiting->len && top(in).op != MX_LTL_ATOM &&
           mx_ltl_operators[top(in).op].binding > binding) {
        mx_ltl_part part = {.op = top(in).op};
        g_array_set_size(in->waiting, in->waiting->len - 1);
        if (mx_ltl_operators[part.op].arity == 2)
            part.right = mx_list_pop(&in->operands);
        part.left = mx_list_pop(&in->operands);
        if (!push_part(in, part))
            return false;
    }
    return true;
}

static bool check_turn(parser *in, bool starts_operand)
{
    if (starts_operand == in->wants_operand)
        return true;
    return refuse(in, "expected %s before '%.*s'",
                  starts_operand ? "an operator such as &, -> or U" : "a formula", TOKEN(in));
}

static bool read_operator(parser *in, mx_ltl_op op)
{
    const mx_ltl_operator *row = &mx_ltl_operators[op];
    if (!check_turn(in, row->arity < 2) ||
        (row->arity == 2 && !reduce(in, row->binding - !row->groups_right)))
        return false;
    g_array_append_vals(in->waiting, &(pending){op, in->at}, 1);
    in->wants_operand = true;
    return true;
}

static bool close_parenthesis(parser *in)
{
    if (!check_turn(in, false) || !reduce(in, 0))
        return false;
    if (in->waiting->len == 0)
        return refuse(in, "this ')' closes nothing");
    g_array_set_size(in->waiting, in->waiting->len - 1);
    return true;
}

/* The reader's offset counts from `start`. */
static bool blame_term(parser *in, const char *start)
{
    mx_fault *fault = in->reader->fault;
    const char *place = start + fault->offset;
    if (*in->at == '{' && *place != '(')
        in->end = MIN(place + MAX(strcspn(place, " \t\r\n()}"), 1), in->end);
    fault->offset = (uint32_t)(place - in->text);
    return false;
}

static bool read_atom(parser *in)
{
    mx_reader *reader = in->reader;
    bool is_term = *in->at == '{';
    if (!check_turn(in, true))
        return false;
    const char *start = in->at + is_term;
    size_t length = (size_t)(in->end - is_term - start);
    mx_arena *arena = &reader->script->arena;
    mx_sexp all;
    if (!mx_parse_text(arena, mx_arena_text(arena, start, length), length, &all, reader->fault))
        return blame_term(in, start);
    if (all.count != 1)
        return refuse(in, "braces hold one MoXI term, such as {(= x 1)}");
    mx_term term = is_term ? mx_read_term_as(reader, all.items, reader->terms->sorts.boolean)
                           : mx_read_term(reader, all.items);
    if (!term)
        return blame_term(in, start);
    if (mx_sort_of(reader->terms, term)->kind != MX_SORT_BOOL)
        return refuse(in, "'%.*s' is %.100s, not Bool; compare it in braces, as in {(= x y)}",
                      TOKEN(in), mx_sort_of(reader->terms, term)->text);
    in->wants_operand = false;
    const char *text = mx_arena_text(arena, in->at, (size_t)(in->end - in->at));
    return push_part(in, (mx_ltl_part){MX_LTL_ATOM, .atom = term, .text = text});
}

static bool read_token(parser *in)
{
    in->end = after_name(in->at);
    if (in->end > in->at && !spells_operators(in))
        return read_atom(in);
    for (const char *word_end = in->end; in->at + 1 < word_end; in->at = in->end) {
        in->end = in->at;
        if (!read_operator(in, take_operator(&in->end)))
            return false;
    }
    in->end = in->at;
    mx_ltl_op op = take_operator(&in->end);
    if (op != MX_LTL_ATOM)
        return read_operator(in, op);
    in->end = g_utf8_next_char(in->at);
    if (*in->at == '(' || *in->at == ')')
        return *in->at == '(' ? read_operator(in, MX_LTL_ATOM) : close_parenthesis(in);
    if (*in->at != '{')
        return refuse(in, "unexpected '%.*s'; a MoXI term goes in braces, as in {(= x 1)}",
                      TOKEN(in));
    if (!*closing_brace(in->at))
        return refuse(in, "this '{' is never closed");
    in->end = closing_brace(in->at) + 1;
    return read_atom(in);
}

static bool read_tokens(parser *in)
{
    for (; *(in->at = after_space(in->end));)
        if (!read_token(in))
            return false;
    in->end = in->at;
    if (in->wants_operand)
        return refuse(in, "%s", in->waiting->len ? "the formula ends too soon" : "it is empty");
    if (!reduce(in, 0))
        return false;
    if (in->waiting->len == 0)
        return true;
    in->at = top(in).at;
    in->end = in->at + 1;
    return refuse(in, "this '(' is never closed");
}

const mx_ltl *mx_read_infix(mx_reader *reader, const char *text, uint32_t *fault_end)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(mx_ltl_part));
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(pending));
    parser in = {reader, text, text, text, parts, waiting, .wants_operand = true};
    const mx_ltl *formula = NULL;
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (read_tokens(&in))
        formula = mx_ltl_keep(&reader->script->arena, parts, mx_list_last(&in.operands),
                              mx_script_keep(reader->script, trimmed));
    *fault_end = (uint32_t)(in.end - text);
    mx_list_clear(&in.operands);
    return formula;
}
