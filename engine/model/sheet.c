#include "engine/model/sheet.h"

#include "engine/model/walk.h"

static uint32_t add_cell(void *context, mx_term term, const uint32_t *operands)
{
    mx_sheet *sheet = context;
    for (uint32_t i = 0; i < mx_node_of(sheet->terms, term).arity; i++)
        mx_list_push(&sheet->operands, operands[i] - 1);
    mx_list_push(&sheet->starts, sheet->operands.count);
    mx_list_push(&sheet->cells, term);
    return sheet->cells.count;
}

void mx_sheet_init(mx_sheet *sheet, mx_terms *terms, const mx_list *roots, mx_rewriter rewrite)
{
    *sheet = (mx_sheet){.terms = terms, .rewrite = rewrite, .update = 1, .first_stale = UINT32_MAX};
    mx_list_push(&sheet->starts, 0);
    for (uint32_t i = 0; i < roots->count; i++)
        mx_walk(terms, roots->items[i], &sheet->positions, add_cell, sheet);
    mx_list_assign(&sheet->values, &sheet->cells);
    mx_list_resize(&sheet->changed, sheet->cells.count);
}

void mx_sheet_clear(mx_sheet *sheet)
{
    mx_list *lists[] = {&sheet->cells, &sheet->operands, &sheet->starts, &sheet->values,
                        &sheet->changed};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        mx_list_clear(lists[i]);
    mx_map_clear(&sheet->positions);
}

static void store(mx_sheet *sheet, uint32_t place, mx_term value)
{
    if (sheet->values.items[place] != value)
        sheet->changed.items[place] = sheet->update;
    sheet->values.items[place] = value;
}

void mx_sheet_set(mx_sheet *sheet, mx_term variable, mx_term value)
{
    uint32_t after = mx_map_get(&sheet->positions, variable);
    if (!after)
        return;
    store(sheet, after - 1, value);
    sheet->first_stale = MIN(sheet->first_stale, after);
}

static void recompute(mx_sheet *sheet)
{
    g_auto(mx_list) args = {0};
    for (uint32_t place = sheet->first_stale; place < sheet->cells.count; place++) {
        uint32_t start = sheet->starts.items[place], end = sheet->starts.items[place + 1];
        bool is_stale = false;
        for (uint32_t at = start; at < end; at++)
            is_stale |= sheet->changed.items[sheet->operands.items[at]] == sheet->update;
        if (!is_stale)
            continue;
        args.count = 0;
        for (uint32_t at = start; at < end; at++)
            mx_list_push(&args, sheet->values.items[sheet->operands.items[at]]);
        store(sheet, place, sheet->rewrite(sheet->terms, sheet->cells.items[place], args.items));
    }
    sheet->update++;
    sheet->first_stale = UINT32_MAX;
}

void mx_sheet_read(mx_sheet *sheet, const mx_list *roots, mx_list *values)
{
    recompute(sheet);
    values->count = 0;
    for (uint32_t i = 0; i < roots->count; i++)
        mx_list_push(values,
                     sheet->values.items[mx_map_get(&sheet->positions, roots->items[i]) - 1]);
}
