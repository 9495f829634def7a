#include "engine/solver/exhaustion.h"

mx_exhaustion *mx_exhaustion_new(mx_guarded *system)
{
    mx_exhaustion *proof = g_new(mx_exhaustion, 1);
    *proof = (mx_exhaustion){.system = system, .settled = MX_TRUE, .trap = MX_FALSE};
    mx_layout_init(&proof->layout, system->terms, &system->variables);
    return proof;
}

void mx_exhaustion_free(mx_exhaustion *proof)
{
    if (!proof)
        return;
    mx_table_free(proof->table);
    mx_symbolic_free(proof->symbolic);
    mx_layout_clear(&proof->layout);
    mx_guarded_free(proof->system);
    g_free(proof);
}

double mx_exhaustion_count(const mx_exhaustion *proof)
{
    return proof->table ? proof->table->count : mx_symbolic_count(proof->symbolic, proof->set);
}
