#include "engine/run/sandbox.h"

#include <errno.h>
#include <glib.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#define CALL(name) SCMP_SYS(name)

static const int allowed[] = {
    /* Pipes */
    CALL(read),
    CALL(write),
    CALL(writev),
    CALL(close),
    CALL(pipe2),
    CALL(dup2),
    CALL(dup3),
    CALL(poll),
    CALL(ppoll),
    /* Memory */
    CALL(brk),
    CALL(mmap),
    CALL(munmap),
    CALL(mremap),
    CALL(mprotect),
    CALL(madvise),
    /* Threads and workers */
    CALL(futex),
    CALL(set_robust_list),
    CALL(rseq),
    CALL(sched_yield),
    CALL(sched_getaffinity),
    CALL(getpid),
    CALL(getppid),
    CALL(gettid),
    CALL(wait4),
    CALL(exit),
    CALL(exit_group),
    /* Signals */
    CALL(kill),
    CALL(tgkill),
    CALL(rt_sigaction),
    CALL(rt_sigprocmask),
    CALL(rt_sigreturn),
    CALL(sigaltstack),
    CALL(restart_syscall),
    /* Time and chance */
    CALL(clock_gettime),
    CALL(gettimeofday),
    CALL(clock_nanosleep),
    CALL(nanosleep),
    CALL(getrusage),
    CALL(getrandom),
#ifdef __SANITIZE_ADDRESS__
    /* LeakSanitizer reads /proc and traces the process. */
    CALL(open),
    CALL(openat),
    CALL(getdents),
    CALL(getdents64),
    CALL(lseek),
    CALL(ptrace),
    CALL(prctl),
    CALL(prlimit64),
    CALL(getrlimit),
    CALL(readlink),
    CALL(newfstatat),
    CALL(fcntl),
#endif
};

static int add_rules(scmp_filter_ctx filter)
{
    const scmp_datum_t namespaces = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                    CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;
    int status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(clone), 1,
                                  SCMP_A0(SCMP_CMP_MASKED_EQ, namespaces, 0));
    /* A filter cannot read clone3's flags. Told that there is no such call, libc uses clone. */
    status = status ? status : seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), CALL(clone3), 0);
    status = status ? status
                    : seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(prctl), 1,
                                       SCMP_A0(SCMP_CMP_EQ, PR_SET_PDEATHSIG));
    for (size_t i = 0; i < G_N_ELEMENTS(allowed) && !status; i++)
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, allowed[i], 0);
    return status;
}

/* Such a pair has no address and takes none, so it reaches only whoever is handed an end. */
static int allow_socket_pairs(scmp_filter_ctx filter)
{
    int status =
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(socketpair), 2, SCMP_A0(SCMP_CMP_EQ, AF_UNIX),
                         SCMP_A1(SCMP_CMP_EQ, SOCK_SEQPACKET | SOCK_CLOEXEC));
    status = status ? status : seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(sendmsg), 0);
    return status ? status : seccomp_rule_add(filter, SCMP_ACT_ALLOW, CALL(recvmsg), 0);
}

/* With a `permit`, other calls wait for its holder. Otherwise they fail and do not kill: libraries
 * try for locale files and processor counts, and do without. */
static int enter(bool has_socket_pairs, int *permit)
{
    scmp_filter_ctx filter = seccomp_init(permit ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM));
    if (!filter)
        return ENOSYS;
    int status = add_rules(filter);
    status = status || !has_socket_pairs ? status : allow_socket_pairs(filter);
    status = status ? status : seccomp_load(filter);
    if (permit)
        *permit = seccomp_notify_fd(filter);
    seccomp_release(filter);
    return -status;
}

int mx_sandbox_enter(void)
{
    return enter(false, NULL);
}

int mx_sandbox_enter_with_socket_pairs(void)
{
    return enter(true, NULL);
}

int mx_sandbox_enter_with_permit(int *permit)
{
    return enter(true, permit);
}

void mx_sandbox_let_pass(int permit)
{
    struct seccomp_notif *call = NULL;
    struct seccomp_notif_resp *answer = NULL;
    if (seccomp_notify_alloc(&call, &answer) != 0)
        return;
    if (seccomp_notify_receive(permit, call) == 0) {
        *answer =
            (struct seccomp_notif_resp){.id = call->id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
        seccomp_notify_respond(permit, answer);
    }
    seccomp_notify_free(call, answer);
}
