#include "engine/run/sandbox.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The errno that `call` leaves in a confined child, or 0 if it succeeds there. */
static int confined_by(int (*enter)(void), int (*call)(void))
{
    pid_t child = fork();
    if (child == 0)
        _exit(enter() ? 255 : call() < 0 ? errno : 0);
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static int confined(int (*call)(void))
{
    return confined_by(mx_sandbox_enter, call);
}

static int make_socket(void)
{
    return socket(AF_INET, SOCK_STREAM, 0);
}

static int run_program(void)
{
    return execl("/bin/true", "true", (char *)NULL);
}

static int make_pipe(void)
{
    int ends[2];
    return pipe2(ends, O_CLOEXEC);
}

Test(sandbox, allows_pipes_but_no_sockets_or_programs)
{
    cr_expect(confined(make_pipe) == 0);
    cr_expect(confined(make_socket) == EPERM);
    cr_expect(confined(run_program) == EPERM);
}

static int make_connected_pair(void)
{
    int ends[2];
    return socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends);
}

/* One of these could send to any address. */
static int make_datagram_pair(void)
{
    int ends[2];
    return socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends);
}

Test(sandbox, is_widened_for_solvers_by_connected_pairs_alone)
{
    int (*widened)(void) = mx_sandbox_enter_with_socket_pairs;
    cr_expect(confined(make_connected_pair) == EPERM);
    cr_expect(confined_by(widened, make_connected_pair) == 0);
    cr_expect(confined_by(widened, make_datagram_pair) == EPERM);
    cr_expect(confined_by(widened, make_socket) == EPERM);
    cr_expect(confined_by(widened, run_program) == EPERM);
}

#ifndef __SANITIZE_ADDRESS__
static int open_file(void)
{
    return open(EXAMPLES "/counter.moxi", O_RDONLY | O_CLOEXEC);
}

Test(sandbox, opens_no_file)
{
    cr_expect(open_file() >= 0);
    cr_expect(confined(open_file) == EPERM);
    cr_expect(confined_by(mx_sandbox_enter_with_socket_pairs, open_file) == EPERM);
}
#endif
