/* The flat system of one query: every instance expanded, and nothing simplified. This is the
 * model "as submitted", on which all evidence is checked. */
#ifndef MX_MODEL_FLAT_H
#define MX_MODEL_FLAT_H

#include "engine/model/band.h"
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
    bool spares_successor; /* under strict semantics it binds only the path's own transitions */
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
    const mx_ltl *formula;    /* the query's; a run must violate it */
    GPtrArray *moves;         /* against deadlock, each a term for each variable: see deadlock.h */
    mx_band_options band_options;
    GArray *bands; /* of mx_band, one for each variable that those options bound */
    mx_arena arena;
} mx_flat;

mx_flat *mx_flat_new(mx_script *script, const mx_query *query);
void mx_flat_free(mx_flat *flat);

/* The user's name for a variable, a monitor or a rigid symbol. The flat system owns it. */
const char *mx_flat_name(const mx_flat *flat, mx_term variable);

/* A variable that is not among `variables`, made on first use. Its name gets `~` appended while
 * another symbol has it. */
mx_term mx_flat_monitor(mx_flat *flat, const char *name, const mx_sort *sort);

/* Makes a band an assumption of the query. */
void mx_flat_assume_band(mx_flat *flat, const mx_band *band, bool spares_successor);
/* Gives a band's gradient, if it has one, the monitor `steep!NAME`. */
void mx_flat_watch_band(mx_flat *flat, mx_band *band);
/* Assumes every band or watches every band, as the options say. Evidence speaks of the result. */
void mx_flat_apply_bands(mx_flat *flat);
/* NULL unless bands are assumed; then one line such as "interval x:0..9 and gradient x:2", which
 * the caller frees. */
char *mx_flat_assumed_bands(const mx_flat *flat);

/* The instances down to `scope`, with dots between, or for scope 0 the system's name. The caller
 * frees it. */
char *mx_flat_path(const mx_flat *flat, uint32_t scope);

mx_term mx_flat_conjoin(const mx_flat *flat, const GArray *conjuncts);

/* Words such as ":inv of instance a.b" or ":assumption gap", which the caller frees. */
char *mx_flat_describe(const mx_flat *flat, const mx_conjunct *conjunct);

static inline const mx_conjunct *mx_conjunct_at(const GArray *conjuncts, guint position)
{
    return &g_array_index(conjuncts, mx_conjunct, position);
}

static inline mx_band *mx_band_at(const mx_flat *flat, guint position)
{
    return &g_array_index(flat->bands, mx_band, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_flat, mx_flat_free)

#endif
