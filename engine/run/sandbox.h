/* Confines the engine, so that a task which exploits a reader or a solver gains little. */
#ifndef MX_RUN_SANDBOX_H
#define MX_RUN_SANDBOX_H

/* From here on this process and its children can compute, fork, and use the descriptors that they
 * have. They cannot open a file or a socket, or run a program. Returns 0 or an errno. */
int mx_sandbox_enter(void);

/* The same, but they can also make pairs of connected sockets and pass descriptors over them, which
 * is how the launcher hands out solvers. */
int mx_sandbox_enter_with_socket_pairs(void);

/* The same again, but any other call waits on the new descriptor `*permit`, which is to be handed
 * to another process. Once that is closed, such calls fail for good. */
int mx_sandbox_enter_with_permit(int *permit);
/* For the holder of a permit that has become readable: lets the waiting call go ahead. */
void mx_sandbox_let_pass(int permit);

#endif
