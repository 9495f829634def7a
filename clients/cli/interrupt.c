#include "clients/cli/interrupt.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

static sigset_t held_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

int mx_interrupt_hold(void)
{
    sigset_t signals = held_signals();
    int interrupt = signalfd(-1, &signals, SFD_CLOEXEC);
    if (interrupt >= 0)
        sigprocmask(SIG_BLOCK, &signals, NULL);
    return interrupt;
}

void mx_interrupt_release(int interrupt)
{
    sigset_t signals = held_signals();
    if (interrupt >= 0)
        close(interrupt);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

bool mx_interrupt_wait(int interrupt, double seconds)
{
    return poll(&(struct pollfd){interrupt, POLLIN, 0}, 1, (int)(seconds * 1000)) > 0;
}
