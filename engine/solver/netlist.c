#include "engine/solver/netlist.h"

#include "engine/solver/cnf.h"

static bool operands_of(const mx_aig *aig, uint32_t node, const mx_list *stops, mx_list *operands)
{
    mx_list_resize(operands, 3);
    bool is_choice = mx_aig_is_choice(aig, node, operands->items);
    if (!is_choice)
        mx_cnf_operands(aig, node, stops, operands);
    return is_choice;
}

void mx_netlist_init(mx_netlist *netlist, const mx_aig *aig, uint32_t source_count, mx_list *roots)
{
    *netlist = (mx_netlist){.count = source_count + 1, .source_count = source_count};
    g_auto(mx_list) is_kept = {0};
    g_auto(mx_list) operands = {0};
    mx_list_resize(&is_kept, aig->count);
    for (uint32_t i = 0; i < roots->count; i++)
        is_kept.items[mx_lit_node(roots->items[i])] = true;
    for (uint32_t node = aig->count - 1; node > source_count; node--) {
        if (!is_kept.items[node])
            continue;
        operands_of(aig, node, &is_kept, &operands);
        for (uint32_t i = 0; i < operands.count; i++)
            is_kept.items[mx_lit_node(operands.items[i])] = true;
    }

    g_autofree mx_lit *images = g_new0(mx_lit, aig->count);
    mx_list_reserve(&netlist->operands, 1);
    mx_list_resize(&netlist->first, netlist->count + 1);
    mx_list_resize(&netlist->is_choice, netlist->count);
    for (uint32_t node = 1; node < aig->count; node++) {
        if (node <= source_count) {
            images[node] = 2 * node;
        } else if (is_kept.items[node]) {
            images[node] = 2 * netlist->count++;
            mx_list_push(&netlist->is_choice, operands_of(aig, node, &is_kept, &operands));
            for (uint32_t i = 0; i < operands.count; i++)
                mx_list_push(&netlist->operands, mx_lit_image(images, operands.items[i]));
            mx_list_push(&netlist->first, netlist->operands.count);
        }
    }
    for (uint32_t i = 0; i < roots->count; i++)
        roots->items[i] = mx_lit_image(images, roots->items[i]);
}

void mx_netlist_clear(mx_netlist *netlist)
{
    mx_list_clear(&netlist->first);
    mx_list_clear(&netlist->operands);
    mx_list_clear(&netlist->is_choice);
}
