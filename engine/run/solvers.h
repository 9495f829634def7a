/* The SMT solvers that a job can name: the linked Z3, cvc5, and those in MX_SOLVERS_VARIABLE. */
#ifndef MX_RUN_SOLVERS_H
#define MX_RUN_SOLVERS_H

#include <jansson.h>

/* Both return 0, or the exit status after an `error` event. A process calls one of them once,
 * before it enters the sandbox. */

/* Puts the job's `solver` and `check_with` to work. Either may be NULL. */
int mx_solvers_choose(const char *solver, const char *check_with);
/* Makes a new object with the version of each solver that is linked, or that is found and starts.
 */
int mx_solvers_describe(json_t **versions);

/* Enters the narrowest sandbox that serves the chosen solvers. Returns 0 or an errno. */
int mx_solvers_confine(void);

/* A new {search, check}: the names of the solvers that have worked in this process. */
json_t *mx_solvers_used(void);
/* A new string: `detail`, and why a solver has stopped answering if one has. */
json_t *mx_solvers_blame(const char *detail);
/* Adds the solvers that searched for `part`, which may be NULL, to those of `result`. */
void mx_solvers_credit(json_t *result, const json_t *part);

#endif
