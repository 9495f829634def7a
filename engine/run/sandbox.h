/* Confines the engine, so that a task which exploits a reader or a solver gains little. */
#ifndef MX_RUN_SANDBOX_H
#define MX_RUN_SANDBOX_H

/* From here on this process and its children can compute, fork, and use the descriptors that they
 * have. They cannot open a file or a socket, or run a program. Returns 0 or an errno. */
int mx_sandbox_enter(void);

#endif
