/* Ctrl-C and SIGTERM. A signal stays pending while jobs are cancelled and reported, and then ends
 * the program in the usual way, which is what stops a shell's loop. */
#ifndef MX_CLIENTS_CLI_INTERRUPT_H
#define MX_CLIENTS_CLI_INTERRUPT_H

#include <stdbool.h>

/* Holds the signals back, in threads that start later too. Returns a descriptor that is readable
 * once one has come; or -1 if there is none to be had, and then they end the program at once. */
int mx_interrupt_hold(void);

/* Closes the descriptor, and lets a pending signal through. */
void mx_interrupt_release(int interrupt);

/* Sleeps, unless a signal has come or does. Returns whether one has. */
bool mx_interrupt_wait(int interrupt, double seconds);

#endif
