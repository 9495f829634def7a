#include "engine/run/sandbox.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The errno that `call` leaves in a confined child, or 0 if it succeeds there. */
static int confined(int (*call)(void))
{
    pid_t child = fork();
    if (child == 0)
        _exit(mx_sandbox_enter() ? 255 : call() < 0 ? errno : 0);
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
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

#ifndef __SANITIZE_ADDRESS__
static int open_file(void)
{
    return open(EXAMPLES "/counter.moxi", O_RDONLY | O_CLOEXEC);
}

Test(sandbox, opens_no_file)
{
    cr_expect(open_file() >= 0);
    cr_expect(confined(open_file) == EPERM);
}
#endif
