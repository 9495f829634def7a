/* A solver needs files and other calls to load itself, and none to solve. So it starts in the
 * engine's sandbox with a permit, which the launcher holds until the solver has answered a first
 * question. Only then is its socket handed over: nothing of a task reaches it while it is free. */
#include "engine/run/launcher.h"

#include "engine/run/sandbox.h"
#include "proto/protocol.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define GREETING "(get-info :version)\n"
#define PACKETS (SOCK_SEQPACKET | SOCK_CLOEXEC)

enum { START_SECONDS = 10 };

/* With a descriptor, it asks for a solver to be sent there. Without, it passes a signal on. */
typedef struct {
    pid_t owner;
    guint command;
    int signal;
} order;

typedef struct {
    pid_t pid, owner;
    int exited;
    int own_end; /* of its socket, kept so that the owner learns the cause before it sees the end */
} solver;

static int orders = -1;

typedef union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
} enclosure;

/* `descriptor` may be -1. */
static bool send_packet(int socket, order message, int descriptor)
{
    enclosure extra = {.room = {0}};
    extra.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(extra.room + CMSG_LEN(0), &descriptor, sizeof(int));
    struct msghdr packet = {.msg_iov = &(struct iovec){&message, sizeof message},
                            .msg_iovlen = 1,
                            .msg_control = descriptor < 0 ? NULL : &extra,
                            .msg_controllen = descriptor < 0 ? 0 : sizeof extra};
    return TEMP_FAILURE_RETRY(sendmsg(socket, &packet, MSG_NOSIGNAL)) > 0;
}

/* Returns the descriptor that came with it, or -1. At the end, the message has no owner. */
static int receive_packet(int socket, order *message)
{
    enclosure extra = {.room = {0}};
    *message = (order){0};
    struct msghdr packet = {.msg_iov = &(struct iovec){message, sizeof *message},
                            .msg_iovlen = 1,
                            .msg_control = &extra,
                            .msg_controllen = CMSG_LEN(sizeof(int))};
    int descriptor = -1;
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &packet, MSG_CMSG_CLOEXEC)) > 0 &&
        extra.header.cmsg_len == CMSG_LEN(sizeof(int)) && extra.header.cmsg_type == SCM_RIGHTS)
        memcpy(&descriptor, extra.room + CMSG_LEN(0), sizeof(int));
    return descriptor;
}

static void complain(int socket, const char *what, const char *cause)
{
    g_autofree char *text = g_strdup_printf("\n(error \"%s: %s\")\n", what, cause);
    sendmsg(socket,
            &(struct msghdr){.msg_iov = &(struct iovec){text, strlen(text)}, .msg_iovlen = 1},
            MSG_DONTWAIT | MSG_NOSIGNAL);
}

static _Noreturn void become_solver(char **words, int socket, int handover, pid_t launcher)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != launcher || dup2(socket, STDIN_FILENO) < 0 || dup2(socket, STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
    int permit = -1;
    errno = close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) != 0
                ? errno
                : mx_sandbox_enter_with_permit(&permit);
    if (errno == 0 && send_packet(handover, (order){0}, permit) && close(permit) == 0)
        execv(words[0], words);
    complain(socket, permit < 0 ? "it cannot be confined" : "it cannot be run", strerror(errno));
    _exit(EXIT_FAILURE);
}

/* Until the solver speaks or ends. False if it does neither in time. */
static bool let_it_load(const solver *new, int permit, int socket)
{
    enum { SPOKE, EXITED, CALLS };
    struct pollfd watched[] = {[SPOKE] = {socket, POLLIN, 0},
                               [EXITED] = {new->exited, POLLIN, 0},
                               [CALLS] = {permit, POLLIN, 0}};
    int64_t deadline = g_get_monotonic_time() + (int64_t)START_SECONDS * G_USEC_PER_SEC;
    for (int64_t left; (left = deadline - g_get_monotonic_time()) > 0;) {
        if (poll(watched, G_N_ELEMENTS(watched), (int)(left / 1000) + 1) <= 0)
            continue;
        if (watched[SPOKE].revents || watched[EXITED].revents)
            return true;
        if (watched[CALLS].revents & POLLIN)
            mx_sandbox_let_pass(permit);
    }
    return false;
}

/* Returns the socket for the owner, or -1. */
static int launch(GArray *running, char **words, pid_t owner)
{
    int ends[2] = {-1, -1}, handover[2] = {-1, -1};
    pid_t launcher = getpid(), child = -1;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
        socketpair(AF_UNIX, PACKETS, 0, handover) == 0 &&
        write(ends[0], GREETING, strlen(GREETING)) > 0)
        child = fork();
    if (child == 0)
        become_solver(words, ends[1], handover[1], launcher);
    solver new = {child, owner, child < 0 ? -1 : pidfd_open(child, 0), ends[1]};
    int cause = errno;
    close(handover[1]);
    int permit = new.exited < 0 ? -1 : receive_packet(handover[0], &(order){0});
    close(handover[0]);
    bool is_ready = new.exited >= 0 && let_it_load(&new, permit, ends[0]);
    close(permit);
    if (is_ready) {
        g_array_append_val(running, new);
        return ends[0];
    }
    if (child > 0 && kill(child, SIGKILL) == 0)
        waitpid(child, NULL, 0);
    complain(ends[1], "it did not start",
             new.exited < 0 ? strerror(cause) : "it never gave its version");
    close(new.exited);
    close(ends[1]);
    return ends[0];
}

static void reap(const solver *ended)
{
    int status = 0;
    waitpid(ended->pid, &status, 0);
    if (WIFSIGNALED(status) && WTERMSIG(status) == MX_SIGNAL_OUT_OF_MEMORY && ended->owner) {
        kill(ended->owner, MX_SIGNAL_OUT_OF_MEMORY);
        kill(ended->owner, SIGCONT);
    } else if (WIFSIGNALED(status)) {
        complain(ended->own_end, "it crashed", strsignal(WTERMSIG(status)));
    }
    close(ended->own_end);
    close(ended->exited);
}

/* False once nobody is left to give orders. */
static bool obey(int socket, const GPtrArray *commands, GArray *running)
{
    order given;
    int reply = receive_packet(socket, &given);
    if (reply >= 0 && given.command < commands->len && given.owner > 0) {
        int dialogue = launch(running, commands->pdata[given.command], given.owner);
        send_packet(reply, given, dialogue);
        close(dialogue);
    }
    for (guint i = 0; reply < 0 && i < running->len; i++) {
        solver *own = &g_array_index(running, solver, i);
        if (own->owner == given.owner && kill(own->pid, given.signal) == 0 &&
            given.signal == SIGKILL)
            own->owner = 0;
    }
    if (reply >= 0)
        close(reply);
    return given.owner > 0;
}

/* Its solvers die with it. */
static _Noreturn void serve(int socket, const GPtrArray *commands)
{
    GArray *running = g_array_new(FALSE, FALSE, sizeof(solver));
    for (bool is_wanted = dup2(STDERR_FILENO, STDOUT_FILENO) >= 0; is_wanted;) {
        guint count = running->len;
        g_autofree struct pollfd *watched = g_new(struct pollfd, count + 1);
        for (guint i = 0; i < count; i++)
            watched[i] = (struct pollfd){g_array_index(running, solver, i).exited, POLLIN, 0};
        watched[count] = (struct pollfd){socket, POLLIN, 0};
        if (poll(watched, count + 1, -1) <= 0)
            continue;
        for (guint i = count; i-- > 0;) {
            if (watched[i].revents) {
                reap(&g_array_index(running, solver, i));
                g_array_remove_index(running, i);
            }
        }
        is_wanted = !watched[count].revents || obey(socket, commands, running);
    }
    _exit(EXIT_SUCCESS);
}

bool mx_launcher_open(const GPtrArray *commands)
{
    int ends[2];
    if (socketpair(AF_UNIX, PACKETS, 0, ends) != 0)
        return false;
    pid_t child = fork();
    int cause = errno;
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0)
        serve(ends[1], commands);
    if (child > 0)
        orders = ends[0];
    else
        close(ends[0]);
    errno = cause;
    return child > 0;
}

bool mx_launcher_is_open(void)
{
    return orders >= 0;
}

int mx_launcher_start(guint command)
{
    int ends[2];
    if (socketpair(AF_UNIX, PACKETS, 0, ends) != 0)
        return -1;
    send_packet(orders, (order){.owner = getpid(), .command = command}, ends[1]);
    close(ends[1]);
    int dialogue = receive_packet(ends[0], &(order){0});
    close(ends[0]);
    return dialogue;
}

void mx_launcher_signal(pid_t owner, int signal)
{
    if (mx_launcher_is_open())
        send_packet(orders, (order){.owner = owner, .signal = signal}, -1);
}
