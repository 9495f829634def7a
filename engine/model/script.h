/* A task as its author wrote it: systems, their instances, and the queries about them.
 * Functions and `let` are already expanded. Offsets are in bytes, into the source. */
#ifndef MX_MODEL_SCRIPT_H
#define MX_MODEL_SCRIPT_H

#include "engine/model/ltl.h"

typedef enum { MX_INPUT, MX_OUTPUT, MX_LOCAL, MX_ROLE_COUNT } mx_role;

/* Where a formula stands: the first three in a system, the rest in a check. */
typedef enum {
    MX_INIT,
    MX_TRANS,
    MX_INV,
    MX_ASSUMPTION,
    MX_REACHABLE,
    MX_FAIRNESS,
    MX_CURRENT,
    MX_ATTRIBUTE_COUNT,
} mx_attribute;

/* Without the colon. */
const char *mx_role_name(mx_role role);
const char *mx_attribute_name(mx_attribute attribute);

typedef struct {
    mx_attribute attribute;
    const char *name; /* of a check's condition; NULL in a system */
    mx_term term;
    uint32_t offset;
} mx_formula;

/* What flattening a system would make. Doubles, since these grow exponentially. */
typedef struct {
    double terms, instances, locals, name_bytes;
} mx_size;

typedef struct {
    const char *name;
    uint32_t offset;
    mx_list variables; /* inputs, outputs, locals */
    uint32_t role_count[MX_ROLE_COUNT];
    mx_formula formulas[MX_INV + 1]; /* `true` where the attribute is absent */
    GPtrArray *instances;            /* of mx_instance */
    mx_size size;
} mx_system;

typedef struct {
    const char *name;
    uint32_t offset;
    const mx_system *system;
    const mx_term *arguments; /* for its inputs and outputs */
} mx_instance;

/* A check-system command. Its conditions are over its system's own variables. */
typedef struct {
    const mx_system *system;
    GPtrArray *names; /* what it calls each of them */
    mx_list hidden;   /* the locals of all instances, made once and shared by its queries */
} mx_check;

typedef struct {
    const char *name;
    uint32_t offset;
    mx_check *check;
    uint32_t group;        /* shared by the members of one :queries; 0 for a :query */
    GPtrArray *conditions; /* of mx_formula */
    /* In place of :reachable conditions it may ask for one of these. */
    const mx_ltl *formula; /* a run that violates it */
    bool seeks_deadlock;   /* a state with no successor */
} mx_query;

static inline bool mx_query_is_temporal(const mx_query *query)
{
    return query->formula || query->seeks_deadlock;
}

/* Questions that take the place of a task's queries, as the options give them. */
typedef struct {
    const char *ltl;    /* formulas with commas between them, or NULL */
    const char *lender; /* the query whose assumptions and fairness they take, or NULL */
    bool deadlock;
} mx_posing;

static inline bool mx_posing_asks(mx_posing posing)
{
    return posing.ltl || posing.deadlock;
}

/* Owns everything that it points to. */
typedef struct {
    mx_terms *terms;
    mx_arena arena;
    const char *logic; /* NULL if it sets none */
    mx_list rigids;    /* declared constants and functions */
    GPtrArray *systems, *checks, *queries;
    mx_posing posing; /* all zeros while the queries are the task's own */
} mx_script;

mx_script *mx_script_new(void);
void mx_script_free(mx_script *script);

/* These return an empty part that the script owns. */
mx_system *mx_script_add_system(mx_script *script);
mx_check *mx_script_add_check(mx_script *script, const mx_system *system);
mx_query *mx_script_add_query(mx_script *script, mx_check *check);

/* A check that keeps the system's own names, which must differ from each other. */
mx_check *mx_script_add_plain_check(mx_script *script, const mx_system *system);
/* A condition for queries to list, which the script owns. The format gives its name. */
mx_formula *mx_script_condition(mx_script *script, mx_attribute attribute, mx_term term,
                                uint32_t offset, const char *format, ...) G_GNUC_PRINTF(5, 6);

const char *mx_script_keep(mx_script *script, const char *text);

/* Appends `~` to `name` while `taken` has it, adds the result to `taken` and returns it. */
const char *mx_script_claim_name(mx_script *script, GHashTable *taken, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_script, mx_script_free)

#endif
