/* What is known of one file's job, gathered from its events, whether it runs here or on a server.
 */
#ifndef MX_CLIENTS_CLI_REPORT_H
#define MX_CLIENTS_CLI_REPORT_H

#include "clients/cli/exit.h"

#include <jansson.h>

typedef struct {
    const char *file; /* borrowed */
    json_t *summary;  /* the job's status, error and so on */
    json_t *results, *warnings;
} mx_report;

void mx_report_init(mx_report *report, const char *file);
void mx_report_clear(mx_report *report);

/* Takes in an event, and shows progress on a terminal. An mx_call_listener of an mx_report. */
void mx_report_event(const char *kind, json_t *data, void *context);

/* Ends a job that has no `done` event. Takes `problem`, which may be NULL. */
void mx_report_end(mx_report *report, const char *status, json_t *problem);

/* The job as the API shows it, and its `file`. The caller releases it. */
json_t *mx_report_job(const mx_report *report);

mx_exit mx_report_exit(const mx_report *report);

#endif
