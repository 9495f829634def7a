/* A forked process that does one piece of work and reports on its own pipe. Solvers can abort and
 * can ignore interrupts, so they run nowhere else. A solver in a process of its own pauses and
 * ends with its worker. */
#ifndef MX_RUN_WORKER_H
#define MX_RUN_WORKER_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

/* All zeros is one that has not started. */
typedef struct {
    pid_t pid;
    int pipe;
    GString *unread;
    size_t scanned; /* bytes of `unread` known to hold no newline */
    bool is_paused;
} mx_worker;

/* Runs in the child, which ends when it returns. It writes to `pipe` with mx_send. */
typedef void mx_work(void *context, int pipe);

/* False, with errno set, if no process can be made. */
bool mx_worker_start(mx_worker *worker, mx_work *work, void *context);
void mx_worker_pause(mx_worker *worker, bool paused);

/* Reads once from a pipe that is ready. False at its end. */
bool mx_worker_read(mx_worker *worker);
/* The next whole message, which the caller releases, or NULL. */
json_t *mx_worker_message(mx_worker *worker);

/* Ends the process if it still runs, and returns its wait status. */
int mx_worker_stop(mx_worker *worker);

#endif
