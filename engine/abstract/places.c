#include "engine/abstract/places.h"

typedef struct {
    const mx_sexp *text;
    mx_term term;
} pair;

static const mx_sexp *attribute_at(const mx_task *task, uint32_t offset)
{
    for (uint32_t i = 0; i < task->commands.count; i++) {
        const mx_sexp *command = &task->commands.items[i];
        for (uint32_t j = 3; mx_sexp_starts(command, "define-system") && j < command->count; j += 2)
            if (command->items[j].offset == offset)
                return &command->items[j];
    }
    return NULL;
}

/* Looks through `let`, annotations and spare parentheses. */
static const mx_sexp *body_of(const mx_sexp *text)
{
    for (;;) {
        if (text->count == 1)
            text = text->items;
        else if (text->count > 2 && mx_sexp_starts(text, "!"))
            text = &text->items[1];
        else if (text->count == 3 && mx_sexp_starts(text, "let"))
            text = &text->items[2];
        else
            return text;
    }
}

static bool has_same_operands(const mx_sexp *text, mx_node node)
{
    bool is_connective = node.op == MX_AND || node.op == MX_OR || node.op == MX_ITE;
    return is_connective && text->count == node.arity + 1 &&
           (mx_sexp_starts(text, mx_op_name(node.op)) || mx_sexp_starts(text, "=>"));
}

void mx_find_places(const mx_task *task, mx_formula formula, mx_map *offsets)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(pair));
    pair next = {attribute_at(task, formula.offset), formula.term};
    g_array_append_vals(open, &next, next.text != NULL);
    while (open->len) {
        next = g_array_index(open, pair, open->len - 1);
        g_array_set_size(open, open->len - 1);
        const mx_sexp *text = body_of(next.text);
        if (!mx_map_get(offsets, next.term))
            mx_map_put(offsets, next.term, text->offset);
        mx_node node = mx_node_of(task->script->terms, next.term);
        for (uint32_t i = has_same_operands(text, node) ? node.arity : 0; i-- > 0;)
            g_array_append_vals(open, &(pair){&text->items[i + 1], node.args[i]}, 1);
    }
}
