#include "engine/run/worker.h"

#include "engine/run/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Z3 recurses over terms. The stack is only reserved until it is used. */
#define STACK_BYTES ((size_t)1 << 30)

typedef struct {
    mx_work *work;
    void *context;
    int pipe;
} assignment;

static void *run_assignment(void *data)
{
    const assignment *own = data;
    own->work(own->context, own->pipe);
    _exit(EXIT_SUCCESS);
}

static _Noreturn void become_worker(assignment own, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Whatever a solver prints must not be taken for an event. */
    if (getppid() != parent || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, run_assignment, &own) == 0)
        pthread_join(thread, NULL);
    _exit(EXIT_FAILURE);
}

bool mx_worker_start(mx_worker *worker, mx_work *work, void *context)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t parent = getpid(), child = fork();
    if (child == 0)
        become_worker((assignment){work, context, ends[1]}, parent);
    int cause = errno;
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        errno = cause;
        return false;
    }
    *worker = (mx_worker){.pid = child, .pipe = ends[0], .unread = g_string_new("")};
    return true;
}

void mx_worker_pause(mx_worker *worker, bool paused)
{
    if (worker->pid && worker->is_paused != paused) {
        kill(worker->pid, paused ? SIGSTOP : SIGCONT);
        mx_launcher_signal(worker->pid, paused ? SIGSTOP : SIGCONT);
    }
    worker->is_paused = paused;
}

bool mx_worker_read(mx_worker *worker)
{
    char buffer[1 << 16];
    ssize_t count = read(worker->pipe, buffer, sizeof buffer);
    if (count > 0)
        g_string_append_len(worker->unread, buffer, count);
    return count > 0 || (count < 0 && errno == EINTR);
}

json_t *mx_worker_message(mx_worker *worker)
{
    GString *unread = worker->unread;
    const char *end = memchr(unread->str + worker->scanned, '\n', unread->len - worker->scanned);
    worker->scanned = end ? 0 : unread->len;
    if (!end)
        return NULL;
    json_t *message = json_loadb(unread->str, (size_t)(end - unread->str), 0, NULL);
    g_string_erase(unread, 0, end + 1 - unread->str);
    return message;
}

int mx_worker_stop(mx_worker *worker)
{
    int status = 0;
    if (!worker->pid)
        return status;
    kill(worker->pid, SIGKILL);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    mx_launcher_signal(worker->pid, SIGKILL);
    close(worker->pipe);
    g_string_free(worker->unread, TRUE);
    *worker = (mx_worker){0};
    return status;
}
