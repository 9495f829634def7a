/* A Boolean is one bit, and an enumeration is its value's position in binary. */
#include "engine/write/design.h"

#include "engine/model/features.h"
#include "engine/model/value.h"
#include "engine/model/walk.h"

/* Btor2 fills an array only in an init. Elsewhere an element that varies takes a write per cell. */
enum { MAX_CELLS_TO_WRITE = 1 << 8 };

typedef struct {
    GString *out;
    mx_terms *terms;
    uint32_t last_id;
    mx_map sorts; /* from a sort's id to its line's */
    mx_map ids;   /* from a term to its line's */
} writer;

static bool has_spare_codes(const mx_sort *sort)
{
    return sort->is_enumeration && sort->constructor_count != 1U << mx_sort_bit_count(sort);
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of sorts is limited */
static const char *sort_obstacle(const mx_sort *sort)
{
    if (sort->kind != MX_SORT_ARRAY)
        return mx_sort_bit_count(sort) ? NULL : "it has only bits and arrays of them";
    if (has_spare_codes(sort->index) || has_spare_codes(sort->element))
        return "an enumeration in an array must have 2, 4, 8 or another power of two of values";
    const char *obstacle = sort_obstacle(sort->index);
    return obstacle ? obstacle : sort_obstacle(sort->element);
}

const char *mx_btor2_obstacle(const mx_terms *terms, mx_term term)
{
    mx_node node = mx_node_of(terms, term);
    if (node.op == MX_CONST_ARRAY && (node.flags & MX_HAS_SYMBOL)) {
        uint32_t cells = mx_sort_count(node.sort->index);
        if (cells == 0 || cells > MAX_CELLS_TO_WRITE)
            return "it cannot fill so large an array with a value that varies";
    }
    return sort_obstacle(node.sort);
}

/* Returns the line's id. */
G_GNUC_PRINTF(2, 3) static uint32_t line(writer *write, const char *format, ...)
{
    g_string_append_printf(write->out, "%u ", ++write->last_id);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(write->out, format, arguments);
    va_end(arguments);
    g_string_append_c(write->out, '\n');
    return write->last_id;
}

/* Adds a symbol, unless it is NULL, to the last line. */
static void name_line(writer *write, const char *symbol)
{
    if (!symbol || !*symbol)
        return;
    write->out->str[write->out->len - 1] = ' ';
    for (const char *at = symbol; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool ends_symbol =
            character == ';' || g_unichar_isspace(character) || g_unichar_iscntrl(character);
        g_string_append_unichar(write->out, ends_symbol ? '_' : character);
    }
    g_string_append_c(write->out, '\n');
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of sorts is limited */
static uint32_t sort_line(writer *write, const mx_sort *sort)
{
    if (sort->kind != MX_SORT_ARRAY)
        sort = mx_sort_bits(&write->terms->sorts, mx_sort_bit_count(sort));
    uint32_t id = mx_map_get(&write->sorts, sort->id);
    if (id)
        return id;
    if (sort->kind == MX_SORT_ARRAY) {
        uint32_t index = sort_line(write, sort->index), element = sort_line(write, sort->element);
        id = line(write, "sort array %u %u", index, element);
    } else {
        id = line(write, "sort bitvec %u", sort->width);
    }
    mx_map_put(&write->sorts, sort->id, id);
    return id;
}

static uint32_t small_line(writer *write, const mx_sort *sort, uint32_t value)
{
    return line(write, "constd %u %u", sort_line(write, sort), value);
}

static uint32_t number_line(writer *write, uint32_t sort, mpz_srcptr number)
{
    g_autofree char *digits = g_malloc(mpz_sizeinbase(number, 10) + 2);
    return line(write, "constd %u %s", sort, mpz_get_str(digits, 10, number));
}

/* A state that never changes, or one that is written all over. */
static uint32_t filled_array(writer *write, mx_node node, uint32_t element)
{
    uint32_t sort = sort_line(write, node.sort), array = line(write, "state %u", sort);
    line(write, "next %u %u %u", sort, array, array);
    if (!(node.flags & MX_HAS_SYMBOL)) {
        line(write, "init %u %u %u", sort, array, element);
        return array;
    }
    for (uint32_t cell = 0; cell < mx_sort_count(node.sort->index); cell++)
        array = line(write, "write %u %u %u %u", sort, array,
                     small_line(write, node.sort->index, cell), element);
    return array;
}

static uint32_t operator_line(writer *write, mx_node node, uint32_t sort, const uint32_t *in)
{
    static const char *const names[] = {
        [MX_NOT] = "not",      [MX_AND] = "and",       [MX_OR] = "or",      [MX_EQUAL] = "eq",
        [MX_ITE] = "ite",      [MX_BV_NOT] = "not",    [MX_BV_AND] = "and", [MX_BV_OR] = "or",
        [MX_BV_XOR] = "xor",   [MX_BV_ADD] = "add",    [MX_BV_SUB] = "sub", [MX_BV_MUL] = "mul",
        [MX_BV_UDIV] = "udiv", [MX_BV_UREM] = "urem",  [MX_BV_SHL] = "sll", [MX_BV_LSHR] = "srl",
        [MX_BV_ASHR] = "sra",  [MX_BV_ULT] = "ult",    [MX_BV_SLT] = "slt", [MX_SELECT] = "read",
        [MX_STORE] = "write",  [MX_CONCAT] = "concat",
    };
    g_assert(node.op < G_N_ELEMENTS(names) && names[node.op]);
    const char *name = names[node.op];
    if (node.arity == 1)
        return line(write, "%s %u %u", name, sort, in[0]);
    if (node.op == MX_ITE || node.op == MX_STORE)
        return line(write, "%s %u %u %u %u", name, sort, in[0], in[1], in[2]);
    uint32_t id = in[0];
    for (uint32_t i = 1; i < node.arity; i++)
        id = line(write, "%s %u %u %u", name, sort, id, in[i]);
    return id;
}

/* Whether the node only turns a Boolean into a bit, or a bit into a Boolean. */
static bool is_cast(mx_terms *terms, mx_node node)
{
    const mx_sort *bit = mx_sort_bits(&terms->sorts, 1);
    return (node.op == MX_EQUAL ||
            (node.op == MX_ITE && node.args[2] == mx_small(terms, bit, 0))) &&
           node.args[1] == mx_small(terms, bit, 1);
}

static uint32_t visit(void *context, mx_term term, const uint32_t *in)
{
    writer *write = context;
    mx_node node = mx_node_of(write->terms, term);
    if (is_cast(write->terms, node))
        return in[0];
    const mx_sort *operand = node.arity ? mx_sort_of(write->terms, node.args[0]) : node.sort;
    uint32_t sort = sort_line(write, node.sort);
    switch (node.op) {
    case MX_BOOL:
    case MX_CONSTRUCT:
        return small_line(write, node.sort, node.index);
    case MX_NUMBER:
        return number_line(write, sort, mpq_numref(mx_number_of(write->terms, term)));
    case MX_IS:
        return line(write, "eq %u %u %u", sort, in[0], small_line(write, operand, node.index));
    case MX_CONST_ARRAY:
        return filled_array(write, node, in[0]);
    case MX_EXTRACT:
        return line(write, "slice %u %u %u %u", sort, in[0], node.index + node.sort->width - 1,
                    node.index);
    case MX_SIGN_EXTEND:
        return line(write, "sext %u %u %u", sort, in[0], node.sort->width - operand->width);
    default:
        return operator_line(write, node, sort, in);
    }
}

static uint32_t term_line(writer *write, mx_term term)
{
    return mx_walk(write->terms, term, &write->ids, visit, write);
}

/* What an init line gives: for a constant array, its element. */
static mx_term initial_value(const mx_terms *terms, const mx_signal *state)
{
    return mx_op_of(terms, state->init) == MX_CONST_ARRAY ? mx_arg_of(terms, state->init, 0)
                                                          : state->init;
}

static uint32_t visit_if_declared(void *context, mx_term term, const uint32_t *in)
{
    return mx_op_of(((writer *)context)->terms, term) == MX_VARIABLE ? 0 : visit(context, term, in);
}

static void declare(writer *write, const char *keyword, const mx_signal *signal)
{
    /* Btor2's own parser wants an initial value above its state. */
    if (signal->init)
        mx_walk(write->terms, initial_value(write->terms, signal), &write->ids, visit_if_declared,
                write);
    const mx_symbol *symbol = mx_symbol_of(write->terms, signal->term);
    uint32_t id = line(write, "%s %u", keyword, sort_line(write, symbol->sort));
    name_line(write, signal->symbol ? symbol->name : NULL);
    mx_map_put(&write->ids, signal->term, id);
    if (!has_spare_codes(symbol->sort))
        return;
    uint32_t last = small_line(write, symbol->sort, symbol->sort->constructor_count - 1);
    uint32_t bit = sort_line(write, write->terms->sorts.boolean);
    line(write, "constraint %u", line(write, "ulte %u %u %u", bit, id, last));
}

static void assign(writer *write, const char *keyword, mx_term state, mx_term value)
{
    uint32_t id = term_line(write, value);
    line(write, "%s %u %u %u", keyword, sort_line(write, mx_sort_of(write->terms, state)),
         mx_map_get(&write->ids, state), id);
}

static void write_conditions(writer *write, const char *keyword, const mx_list *conditions)
{
    for (uint32_t i = 0; i < conditions->count; i++)
        line(write, "%s %u", keyword, term_line(write, conditions->items[i]));
}

static void write_justice(writer *write, const mx_list *conditions)
{
    /* The grammar asks for one condition at least. */
    uint32_t count = MAX(conditions->count, 1);
    g_autoptr(GString) ids = g_string_new("");
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(
            ids, " %u", term_line(write, conditions->count ? conditions->items[i] : MX_TRUE));
    line(write, "justice %u%s", count, ids->str);
}

void mx_write_btor2(GString *out, const mx_design *design)
{
    writer write = {.out = out, .terms = design->script->terms};
    for (guint i = 0; i < design->inputs->len; i++)
        declare(&write, "input", mx_signal_at(design->inputs, i));
    for (guint i = 0; i < design->states->len; i++)
        declare(&write, "state", mx_signal_at(design->states, i));
    for (guint i = 0; i < design->states->len; i++) {
        const mx_signal *state = mx_signal_at(design->states, i);
        if (state->init)
            assign(&write, "init", state->term, initial_value(write.terms, state));
        if (state->next)
            assign(&write, "next", state->term, state->next);
    }
    for (guint i = 0; i < design->wires->len; i++) {
        line(&write, "output %u", term_line(&write, mx_signal_at(design->wires, i)->term));
        name_line(&write, mx_signal_at(design->wires, i)->symbol);
    }
    write_conditions(&write, "constraint", &design->constraints);
    write_conditions(&write, "fair", &design->fairness);
    for (guint i = 0; i < design->properties->len; i++) {
        const mx_property *property = mx_property_at(design, i);
        if (property->is_justice)
            write_justice(&write, &property->conditions);
        else
            write_conditions(&write, "bad", &property->conditions);
        name_line(&write, property->symbol);
    }
    mx_map_clear(&write.sorts);
    mx_map_clear(&write.ids);
}
