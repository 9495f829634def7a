/* The flat system of one query: every instance expanded, and nothing simplified. This is the
 * model "as submitted", on which all evidence is checked. */
#ifndef MX_MODEL_FLAT_H
#define MX_MODEL_FLAT_H

#include "engine/model/script.h"

/* One instance of a system. The checked system is scope 0, and parents precede their children. */
typedef struct {
    const char *name;
    uint32_t parent;
    const mx_system *system;
    const mx_term *variables; /* the flat variable behind each of the system's own */
} mx_scope;

typedef struct {
    mx_formula formula;
    uint32_t scope;
} mx_conjunct;

/* Borrows the script and the query, and owns the rest. */
typedef struct {
    mx_script *script;
    mx_terms *terms;
    const mx_query *query;
    bool is_strict; /* a finite trace needs a successor; the caller may set it */
    mx_list variables;
    GHashTable *names;    /* from a variable to its name; no two share one */
    GHashTable *taken;    /* those names */
    GHashTable *monitors; /* by the name that was asked for */
    GArray *scopes;       /* of mx_scope */
    /* Of mx_conjunct: what binds the first state, every state, and every transition. */
    GArray *init, *inv, *trans;
    GArray *goals, *fairness; /* of mx_conjunct */
    mx_arena arena;
} mx_flat;

mx_flat *mx_flat_new(mx_script *script, const mx_query *query);
void mx_flat_free(mx_flat *flat);

/* The user's name for a variable, a monitor or a rigid symbol. The flat system owns it. */
const char *mx_flat_name(const mx_flat *flat, mx_term variable);

/* A variable that is not among `variables`, made on first use. Its name gets `~` appended while
 * another symbol has it. */
mx_term mx_flat_monitor(mx_flat *flat, const char *name, const mx_sort *sort);

mx_term mx_flat_conjoin(const mx_flat *flat, const GArray *conjuncts);

/* Words such as ":inv of instance a.b" or ":assumption gap", which the caller frees. */
char *mx_flat_describe(const mx_flat *flat, const mx_conjunct *conjunct);

static inline const mx_conjunct *mx_conjunct_at(const GArray *conjuncts, guint position)
{
    return &g_array_index(conjuncts, mx_conjunct, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_flat, mx_flat_free)

#endif
