/* The log: lines of KEY=VALUE on standard error. A thread writes them, so that a reader that has
 * stalled costs lines and never stops the daemon. Any thread may log. */
#ifndef MX_SERVER_LOG_H
#define MX_SERVER_LOG_H

#include <jansson.h>

/* Lines that come earlier are kept until now. */
void mx_log_start(void);
/* Waits a moment for the last lines to be written. */
void mx_log_stop(void);

/* Takes `fields`, an object of texts and numbers. Null ones are left out. */
void mx_log(const char *event, json_t *fields);

#endif
