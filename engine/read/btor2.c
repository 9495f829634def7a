/* A line mentions only earlier lines, so one pass makes every term. */
#include "engine/read/btor2.h"

#include "engine/model/derived.h"
#include "engine/read/btor2_operators.h"

#include <string.h>

/* What a line's id stands for. */
typedef struct {
    const mx_sort *sort; /* of a line that is a sort */
    uint32_t depth;      /* of that sort */
    mx_term value;       /* of a line that can be an operand */
    uint32_t state;      /* its position among the states, plus one */
} entry;

typedef struct {
    mx_lines lines;
    mx_terms *terms;
    mx_design *design;
    GArray *entries;
    mx_map position_of; /* from an id to its entry's position + 1 */

    /* Of the line being read. */
    uint32_t id, offset;
    mx_word tag;
    entry made;
    const char **symbol; /* where its symbol goes; NULL to name a wire */
    mx_term shown;       /* that wire, if the line has no value */
} parser;

#define refuse_line(in, ...) mx_fail((in)->lines.fault, (in)->tag.offset, __VA_ARGS__)

static const entry *find_entry(const parser *in, mx_word word, const char *what)
{
    uint32_t id = 0;
    if (!mx_word_number(word, &id) || id == 0) {
        mx_lines_expected(&in->lines, word, what);
        return NULL;
    }
    uint32_t found = mx_map_get(&in->position_of, id);
    if (!found)
        mx_fault_set(in->lines.fault, word.offset, "no earlier line has the id %u", id);
    return found ? &g_array_index(in->entries, entry, found - 1) : NULL;
}

static const entry *read_sort_id(parser *in)
{
    mx_word word = mx_lines_word(&in->lines);
    const entry *found = find_entry(in, word, "the id of a sort");
    if (found && !found->sort)
        mx_lines_expected(&in->lines, word, "the id of a sort");
    return found && found->sort ? found : NULL;
}

static mx_term read_operand(parser *in)
{
    const char *what = "the id of an operand";
    mx_word word = mx_lines_word(&in->lines);
    uint32_t sign = word.length > 1 && word.text[0] == '-';
    const entry *found =
        find_entry(in, (mx_word){word.text + sign, word.length - sign, word.offset}, what);
    if (!found)
        return MX_NO_TERM;
    if (!found->value)
        return mx_fail(in->lines.fault, word.offset, "this line has no value to use as an operand");
    if (sign && mx_sort_of(in->terms, found->value)->kind == MX_SORT_ARRAY)
        return mx_fail(in->lines.fault, word.offset, "an array cannot be negated");
    return sign ? mx_btor2_invert(in->terms, found->value) : found->value;
}

static bool check_sort(parser *in, const char *what, mx_term value, const mx_sort *sort)
{
    const mx_sort *actual = mx_btor2_sort_of(in->terms, value);
    return actual == sort || refuse_line(in, "sort mismatch: expected %s, but %s is %s", sort->text,
                                         what, actual->text);
}

static bool read_condition(parser *in, mx_list *conditions)
{
    mx_term condition = read_operand(in);
    mx_list_push(conditions, condition);
    return condition &&
           check_sort(in, "the condition", condition, mx_sort_bits(&in->terms->sorts, 1));
}

static bool read_array_sort(parser *in)
{
    const entry *index = read_sort_id(in);
    const entry *element = index ? read_sort_id(in) : NULL;
    if (!element)
        return false;
    in->made.sort = mx_sort_array(&in->terms->sorts, index->sort, element->sort);
    in->made.depth = MAX(index->depth, element->depth) + 1;
    return (in->made.depth < MX_MAX_SORT_DEPTH &&
            strlen(in->made.sort->text) <= MX_MAX_SORT_BYTES) ||
           refuse_line(in, "this sort is past the limit of %d levels or %d bytes",
                       MX_MAX_SORT_DEPTH, MX_MAX_SORT_BYTES);
}

static bool read_sort(parser *in)
{
    mx_word kind = mx_lines_word(&in->lines);
    uint32_t width = 0;
    if (mx_word_is(kind, "array"))
        return read_array_sort(in);
    if (!mx_word_is(kind, "bitvec"))
        return mx_lines_expected(&in->lines, kind, "bitvec or array");
    if (!mx_lines_number(&in->lines, "a width", &width))
        return false;
    if (width == 0 || width > MX_MAX_WIDTH)
        return refuse_line(in, "a bit-vector has 1 to %d bits, not %u", MX_MAX_WIDTH, width);
    in->made.sort = mx_sort_bits(&in->terms->sorts, width);
    return true;
}

static bool read_variable(parser *in)
{
    const entry *sort = read_sort_id(in);
    if (!sort)
        return false;
    bool is_state = mx_word_is(in->tag, "state");
    g_autofree char *name = g_strdup_printf("%s%u", is_state ? "state" : "input", in->id);
    mx_signal *signal =
        mx_design_add_variable(in->design, is_state ? in->design->states : in->design->inputs, name,
                               sort->sort->width == 1 ? in->terms->sorts.boolean : sort->sort);
    in->made = (entry){.value = signal->term, .state = is_state ? in->design->states->len : 0};
    in->symbol = &signal->symbol;
    return true;
}

/* A negative number stays a negation, which is small at any width. */
static mx_term read_digits(parser *in, const mx_sort *sort, int base)
{
    mx_word word = mx_lines_word(&in->lines);
    bool is_negative = base == 10 && word.length && word.text[0] == '-';
    g_autofree char *digits = g_strndup(word.text + is_negative, word.length - is_negative);
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    mpz_t number;
    mpz_init(number);
    mx_term term = MX_NO_TERM;
    if (count + is_negative != word.length || mpz_set_str(number, digits, base) != 0)
        mx_lines_expected(&in->lines, word,
                          base == 2    ? "binary digits"
                          : base == 10 ? "a decimal number"
                                       : "hexadecimal digits");
    else if (base == 2 ? count != sort->width : mpz_sizeinbase(number, 2) > sort->width)
        mx_fault_set(in->lines.fault, word.offset, "this constant does not %s %u bits",
                     base == 2 ? "have" : "fit", sort->width);
    else
        term = mx_integer(in->terms, sort, number);
    mpz_clear(number);
    return term && is_negative ? mx_minus(in->terms, term) : term;
}

static bool read_constant(parser *in)
{
    const entry *found = read_sort_id(in);
    if (!found)
        return false;
    if (!found->sort->width)
        return refuse_line(in, "a constant must be a bit-vector");
    mx_term word = MX_NO_TERM;
    if (in->tag.text[0] != 'c')
        word = mx_small(in->terms, found->sort, mx_word_is(in->tag, "one"));
    else if (mx_word_is(in->tag, "const"))
        word = read_digits(in, found->sort, 2);
    else
        word = read_digits(in, found->sort, mx_word_is(in->tag, "constd") ? 10 : 16);
    if (!word)
        return false;
    in->made.value = mx_btor2_value(in->terms, word);
    if (mx_word_is(in->tag, "ones"))
        in->made.value = mx_btor2_invert(in->terms, in->made.value);
    return true;
}

/* init and next. */
static bool read_assignment(parser *in)
{
    const entry *found = read_sort_id(in);
    if (!found)
        return false;
    const mx_sort *sort = found->sort;
    mx_word word = mx_lines_word(&in->lines);
    found = find_entry(in, word, "the id of a state");
    if (!found)
        return false;
    if (!found->state)
        return mx_lines_expected(&in->lines, word, "the id of a state");
    mx_signal *state = mx_signal_at(in->design->states, found->state - 1);
    bool is_init = mx_word_is(in->tag, "init");
    mx_term *slot = is_init ? &state->init : &state->next, value = read_operand(in);
    if (!value || !check_sort(in, "the state", state->term, sort))
        return false;
    if (*slot)
        return refuse_line(in, "this state already has its %s", is_init ? "init" : "next");
    if (is_init && mx_btor2_sort_of(in->terms, value) == sort->element) {
        mx_term element = mx_btor2_word(in->terms, value);
        value = mx_term_make(in->terms, MX_CONST_ARRAY, sort, 0, &element, 1);
    }
    *slot = value;
    in->shown = state->term;
    return check_sort(in, "the value", value, sort);
}

/* bad and justice. */
static bool read_property(parser *in)
{
    bool is_justice = mx_word_is(in->tag, "justice");
    uint32_t count = 1;
    if (is_justice && !mx_lines_number(&in->lines, "the number of conditions", &count))
        return false;
    mx_property *property = mx_design_add_property(in->design, is_justice, in->offset);
    in->symbol = &property->symbol;
    while (count--)
        if (!read_condition(in, &property->conditions))
            return false;
    return true;
}

/* constraint and fair. */
static bool read_assumption(parser *in)
{
    mx_list *list = mx_word_is(in->tag, "fair") ? &in->design->fairness : &in->design->constraints;
    bool is_read = read_condition(in, list);
    in->shown = mx_list_last(list);
    return is_read;
}

static bool read_output(parser *in)
{
    in->shown = read_operand(in);
    return in->shown != MX_NO_TERM;
}

static bool read_operation(parser *in)
{
    const mx_btor2_operator *row = mx_btor2_operator_named(in->tag);
    if (!row)
        return mx_lines_expected(&in->lines, in->tag, "a keyword or an operator of Btor2");
    const entry *result = read_sort_id(in);
    if (!result)
        return false;
    mx_term operands[3] = {0};
    uint32_t indices[2] = {0};
    for (uint32_t i = 0; i < row->operand_count; i++) {
        operands[i] = read_operand(in);
        if (!operands[i])
            return false;
    }
    for (uint32_t i = 0; i < mx_btor2_index_count(row); i++)
        if (!mx_lines_number(&in->lines, "a number of bits", &indices[i]))
            return false;
    const char *wanted = mx_btor2_misfit(in->terms, row, operands, indices);
    if (wanted)
        return refuse_line(in, "sort mismatch: '%s' takes %s", row->name, wanted);
    in->made.value = mx_btor2_apply(in->terms, row, operands, indices);
    return check_sort(in, "the result", in->made.value, result->sort);
}

static bool read_node(parser *in)
{
    static const struct {
        const char *tag;
        bool (*read)(parser *in);
    } keywords[] = {
        {"sort", read_sort},       {"input", read_variable},   {"state", read_variable},
        {"init", read_assignment}, {"next", read_assignment},  {"const", read_constant},
        {"constd", read_constant}, {"consth", read_constant},  {"zero", read_constant},
        {"one", read_constant},    {"ones", read_constant},    {"bad", read_property},
        {"output", read_output},   {"justice", read_property}, {"constraint", read_assumption},
        {"fair", read_assumption},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (mx_word_is(in->tag, keywords[i].tag))
            return keywords[i].read(in);
    return read_operation(in);
}

static void read_symbol(parser *in)
{
    mx_word word = mx_lines_word(&in->lines);
    const char *symbol = mx_design_symbol(in->design, word.text, word.length);
    mx_term wire = in->made.value ? in->made.value : in->shown;
    if (in->symbol)
        *in->symbol = symbol;
    else if (symbol && wire)
        mx_design_add_wire(in->design, symbol, wire);
}

static bool read_line(parser *in)
{
    mx_word word = mx_lines_word(&in->lines);
    if (!mx_word_number(word, &in->id) || in->id == 0)
        return mx_lines_expected(&in->lines, word, "a line's id, from 1");
    if (mx_map_get(&in->position_of, in->id))
        return mx_fail(in->lines.fault, word.offset, "the id %u is already in use", in->id);
    in->offset = word.offset;
    in->tag = mx_lines_word(&in->lines);
    in->made = (entry){0};
    in->symbol = NULL;
    in->shown = MX_NO_TERM;
    if (!read_node(in))
        return false;
    if (in->terms->count > MX_MAX_TERMS)
        return refuse_line(in, "the design is past the limit of %d terms", MX_MAX_TERMS);
    read_symbol(in);
    g_array_append_val(in->entries, in->made);
    mx_map_put(&in->position_of, in->id, in->entries->len);
    return mx_lines_finish(&in->lines);
}

bool mx_is_btor2(const char *source, size_t length)
{
    mx_lines lines = {source, source, source + length, NULL, ';'};
    return mx_lines_find_word(&lines) && g_ascii_isdigit(*lines.at);
}

bool mx_read_btor2(mx_task *task)
{
    task->design = mx_design_new(task->script);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    parser in = {
        .lines = {task->source, task->source, task->source + task->length, &task->fault, ';'},
        .terms = task->script->terms,
        .design = task->design,
        .entries = entries};
    bool is_read = true;
    while (is_read && mx_lines_find_word(&in.lines))
        is_read = read_line(&in);
    mx_map_clear(&in.position_of);
    if (is_read && task->design->properties->len == 0)
        return mx_fail(&task->fault, (uint32_t)task->length,
                       "the design has no property: it needs a bad or a justice line");
    return is_read && mx_design_to_script(task->design, &task->fault);
}
