/* A system as guarded commands: the partitioned next-state interface of the engines that work on
 * sets of states, and the form in which their proofs reach the checker. */
#ifndef MX_MODEL_GUARDED_H
#define MX_MODEL_GUARDED_H

#include "engine/model/term.h"

/* Where `guard` holds, each variable may take its value in `updates`. The rest keep theirs. */
typedef struct {
    mx_term guard;
    mx_map updates;
    mx_list touched; /* the variables that it reads or writes */
    mx_map inputs;   /* values under which the system takes this step; any others are false */
    mx_term action;  /* the one Boolean input that fires it, if that is how it was found */
} mx_guarded_command;

/* Owns its lists and commands. Its formulas are over `variables` alone, unless it is `is_open`. */
typedef struct {
    mx_terms *terms;
    mx_list variables;
    mx_term start, target;
    GArray *commands;
    bool is_open;  /* one command is the whole step, and it and the target have free inputs */
    bool is_guess; /* the commands may lack steps of the system, or have more */
} mx_guarded;

mx_guarded *mx_guarded_new(mx_terms *terms, const mx_list *variables);
void mx_guarded_free(mx_guarded *system);

/* Adds a command that gives the variables these `values`. The pointer lasts until the next. */
mx_guarded_command *mx_guarded_add(mx_guarded *system, mx_term guard, const mx_term *values);

static inline const mx_guarded_command *mx_guarded_at(const mx_guarded *system, guint position)
{
    return &g_array_index(system->commands, mx_guarded_command, position);
}

/* What a command makes of a variable. */
static inline mx_term mx_guarded_value(const mx_guarded_command *command, mx_term variable)
{
    mx_term value = mx_map_get(&command->updates, variable);
    return value ? value : variable;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_guarded, mx_guarded_free)

#endif
