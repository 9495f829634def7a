/* A hardware design, as Btor2 and AIGER describe one: inputs, states with next-state functions, and
 * properties. Their readers fill one and their writers take one. No term in it has a prime. */
#ifndef MX_READ_DESIGN_H
#define MX_READ_DESIGN_H

#include "engine/model/fault.h"
#include "engine/model/script.h"

typedef struct {
    mx_term term;       /* a variable, except in a wire */
    const char *symbol; /* as the file spells it; NULL if it has none */
    mx_term init, next; /* of a state; MX_NO_TERM leaves it free */
} mx_signal;

typedef struct {
    bool is_justice;
    const char *symbol; /* NULL if it has none */
    uint32_t offset;
    mx_list conditions; /* a bad state's one, or those that must each hold infinitely often */
    uint32_t number;    /* among its kind */
} mx_property;

/* Owns its lists. The terms and the symbols are the script's. */
typedef struct {
    mx_script *script;
    GArray *inputs, *states; /* of mx_signal, in the order by which a witness numbers them */
    GArray *wires;           /* of mx_signal: named terms, which mean nothing to a verdict */
    GArray *properties;      /* of mx_property */
    uint32_t bad_count;
    mx_list constraints; /* bind every state, the last too */
    mx_list fairness;    /* adds to every justice property */
} mx_design;

mx_design *mx_design_new(mx_script *script);
void mx_design_free(mx_design *design);

static inline mx_signal *mx_signal_at(const GArray *signals, guint position)
{
    return &g_array_index(signals, mx_signal, position);
}

static inline mx_property *mx_property_at(const mx_design *design, guint position)
{
    return &g_array_index(design->properties, mx_property, position);
}

/* Both pointers last until the next of their kind is added. `signals` is the inputs or the states,
 * and `name` serves while the signal has no symbol. */
mx_signal *mx_design_add_variable(mx_design *design, GArray *signals, const char *name,
                                  const mx_sort *sort);
mx_property *mx_design_add_property(mx_design *design, bool is_justice, uint32_t offset);

void mx_design_add_wire(mx_design *design, const char *symbol, mx_term term);

/* Any bytes as a symbol, which the script keeps; NULL if there are none. */
const char *mx_design_symbol(mx_design *design, const char *bytes, size_t length);

/* Gives each variable a name of its own that MoXI can spell: its symbol, or else that of a wire
 * which is just this variable. Wires that then only repeat a variable are dropped. */
void mx_design_name_variables(mx_design *design);

/* Adds the design to its script, as one system with a query for each property. Fails past the
 * limits on size. */
bool mx_design_to_script(mx_design *design, mx_fault *fault);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_design, mx_design_free)

#endif
