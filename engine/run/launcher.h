/* Starts solvers for an engine that is not allowed to run programs. It is a small process, forked
 * before the task is read and the sandbox entered. All it can be asked for is one of the commands
 * that it was given then, by number. Solvers stay in the job's process group. */
#ifndef MX_RUN_LAUNCHER_H
#define MX_RUN_LAUNCHER_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Forks the launcher of this process and its later forks; it ends when they all have. Each command
 * is a vector of words, the first a path. False, with errno set, on failure. */
bool mx_launcher_open(const GPtrArray *commands);
bool mx_launcher_is_open(void);

/* A socket to a new solver, which the caller closes, or -1. The solver has been asked for its
 * version, and has not been read from. If it cannot start, or later crashes, an `(error ...)` there
 * says why. If it is ended for its memory, so is the caller. */
int mx_launcher_start(guint command);

/* Sends a signal to the solvers that `owner` has started, if there are any. */
void mx_launcher_signal(pid_t owner, int signal);

#endif
