#include "engine/read/aiger.h"

#include "engine/read/aiger_file.h"

typedef struct {
    mx_task *task;
    const mx_aiger_file *file;
    mx_design *design;
    /* By variable, since those of an ASCII file may be few and far apart. */
    mx_map values;
    mx_map gates; /* its gate's position + 1 */
} builder;

static const char *symbol_of(const builder *build, const mx_aiger_item *item)
{
    return mx_design_symbol(build->design, build->task->source + item->symbol_offset,
                            item->symbol_length);
}

static bool check_definition(const builder *build, const mx_aiger_item *item)
{
    uint32_t literal = item->numbers[0];
    if (literal < 2 || literal % 2)
        return mx_fail(&build->task->fault, item->offset,
                       "only an even literal above 0 can be defined, not %u", literal);
    return !(mx_map_get(&build->values, literal / 2) || mx_map_get(&build->gates, literal / 2)) ||
           mx_fail(&build->task->fault, item->offset, "the literal %u is defined twice", literal);
}

static bool add_variables(builder *build, mx_aiger_section section, GArray *signals, char letter)
{
    for (guint i = 0; i < build->file->sections[section]->len; i++) {
        const mx_aiger_item *item = mx_aiger_item_at(build->file, section, i);
        if (!check_definition(build, item))
            return false;
        g_autofree char *name = g_strdup_printf("%c%u", letter, i);
        mx_signal *signal = mx_design_add_variable(build->design, signals, name,
                                                   build->task->script->terms->sorts.boolean);
        signal->symbol = symbol_of(build, item);
        mx_map_put(&build->values, item->numbers[0] / 2, signal->term);
    }
    return true;
}

/* MX_NO_TERM, with the fault set, if it has none yet. */
static mx_term value_of(const builder *build, const mx_aiger_item *item, size_t which)
{
    uint32_t literal = item->numbers[which];
    mx_term value = literal < 2 ? MX_FALSE : mx_map_get(&build->values, literal / 2);
    if (!value)
        return mx_fail(&build->task->fault, item->offset, "the literal %u is not defined", literal);
    return literal % 2 ? mx_negate(build->task->script->terms, value) : value;
}

/* The position + 1 of a gate that this one still waits for, or 0. */
static uint32_t awaited_gate(const builder *build, const mx_aiger_item *gate)
{
    for (size_t i = 1; i <= 2; i++)
        if (gate->numbers[i] >= 2 && !mx_map_get(&build->values, gate->numbers[i] / 2))
            return mx_map_get(&build->gates, gate->numbers[i] / 2);
    return 0;
}

/* Depth first, since an ASCII file lists its gates in any order. */
static bool add_gate(builder *build, uint32_t position, mx_list *open)
{
    mx_list_push(open, position);
    while (open->count) {
        const mx_aiger_item *gate =
            mx_aiger_item_at(build->file, MX_AIGER_GATES, mx_list_last(open));
        if (open->count > build->gates.count)
            return mx_fail(&build->task->fault, gate->offset, "the gate %u depends on itself",
                           gate->numbers[0]);
        uint32_t awaited = awaited_gate(build, gate);
        if (awaited) {
            mx_list_push(open, awaited - 1);
            continue;
        }
        mx_term left = value_of(build, gate, 1), right = left ? value_of(build, gate, 2) : left;
        if (!right)
            return false;
        mx_map_put(&build->values, gate->numbers[0] / 2,
                   mx_binary(build->task->script->terms, MX_AND, left, right));
        open->count--;
    }
    return true;
}

static bool add_gates(builder *build)
{
    guint count = build->file->sections[MX_AIGER_GATES]->len;
    for (guint i = 0; i < count; i++) {
        const mx_aiger_item *gate = mx_aiger_item_at(build->file, MX_AIGER_GATES, i);
        if (!check_definition(build, gate))
            return false;
        mx_map_put(&build->gates, gate->numbers[0] / 2, i + 1);
    }
    g_auto(mx_list) open = {0};
    for (guint i = 0; i < count; i++)
        if (!add_gate(build, i, &open))
            return false;
    return true;
}

static bool connect_latches(const builder *build)
{
    for (guint i = 0; i < build->design->states->len; i++) {
        const mx_aiger_item *latch = mx_aiger_item_at(build->file, MX_AIGER_LATCHES, i);
        mx_signal *state = mx_signal_at(build->design->states, i);
        uint32_t reset = latch->numbers[2];
        if (reset >= 2 && reset != latch->numbers[0])
            return mx_fail(&build->task->fault, latch->offset,
                           "a latch resets to 0, 1 or its own literal, not %u", reset);
        state->init = reset < 2 ? mx_bool(reset) : MX_NO_TERM;
        state->next = value_of(build, latch, 1);
        if (!state->next)
            return false;
    }
    return true;
}

/* Appends the values of a section to `values`. Those with a symbol are wires too. */
static bool add_values(const builder *build, mx_aiger_section section, mx_list *values)
{
    for (guint i = 0; i < build->file->sections[section]->len; i++) {
        const mx_aiger_item *item = mx_aiger_item_at(build->file, section, i);
        mx_list_push(values, value_of(build, item, 0));
        if (!mx_list_last(values))
            return false;
        if (item->symbol_length)
            mx_design_add_wire(build->design, symbol_of(build, item), mx_list_last(values));
    }
    return true;
}

static bool add_properties(const builder *build, mx_aiger_section section)
{
    bool is_justice = section == MX_AIGER_JUSTICE;
    guint used = 0; /* of the justice literals */
    for (guint i = 0; i < build->file->sections[section]->len; i++) {
        const mx_aiger_item *item = mx_aiger_item_at(build->file, section, i);
        mx_property *property = mx_design_add_property(build->design, is_justice, item->offset);
        property->symbol = symbol_of(build, item);
        for (uint32_t left = is_justice ? item->numbers[0] : 1; left > 0; left--) {
            const mx_aiger_item *condition =
                is_justice ? mx_aiger_item_at(build->file, MX_AIGER_JUSTICE_LITERALS, used++)
                           : item;
            mx_list_push(&property->conditions, value_of(build, condition, 0));
            if (!mx_list_last(&property->conditions))
                return false;
        }
    }
    return true;
}

static bool build_design(builder *build)
{
    mx_design *design = build->design;
    GArray *const *sections = build->file->sections;
    bool has_properties = sections[MX_AIGER_BAD]->len || sections[MX_AIGER_JUSTICE]->len;
    if (!has_properties && sections[MX_AIGER_OUTPUTS]->len == 0)
        return mx_fail(&build->task->fault, 0,
                       "the design has no property: it needs a bad state, justice or an output");
    g_auto(mx_list) outputs = {0};
    return add_variables(build, MX_AIGER_INPUTS, design->inputs, 'i') &&
           add_variables(build, MX_AIGER_LATCHES, design->states, 'l') && add_gates(build) &&
           connect_latches(build) && add_values(build, MX_AIGER_OUTPUTS, &outputs) &&
           add_values(build, MX_AIGER_CONSTRAINTS, &design->constraints) &&
           add_values(build, MX_AIGER_FAIRNESS, &design->fairness) &&
           add_properties(build, has_properties ? MX_AIGER_BAD : MX_AIGER_OUTPUTS) &&
           add_properties(build, MX_AIGER_JUSTICE) &&
           mx_design_to_script(design, &build->task->fault);
}

bool mx_is_aiger(const char *source, size_t length)
{
    mx_lines lines = {source, source, source + length, NULL, 0};
    mx_lines_find_word(&lines);
    return g_str_has_prefix(lines.at, "aag") || g_str_has_prefix(lines.at, "aig");
}

bool mx_read_aiger(mx_task *task)
{
    mx_lines lines = {task->source, task->source, task->source + task->length, &task->fault, 0};
    g_auto(mx_aiger_file) file = {0};
    task->design = mx_design_new(task->script);
    builder build = {.task = task, .file = &file, .design = task->design};
    bool is_read = mx_aiger_parse(&file, &lines) && build_design(&build);
    mx_map_clear(&build.values);
    mx_map_clear(&build.gates);
    /* Lines mean little in a binary file. */
    if (!is_read && file.is_binary) {
        mx_fault own = task->fault;
        mx_fault_set(&task->fault, own.offset, "at byte %u: %s", own.offset, own.message);
    }
    return is_read;
}
