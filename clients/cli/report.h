/* What is known of one file's job, gathered from its events, whether it runs here or on a server.
 */
#ifndef MX_CLIENTS_CLI_REPORT_H
#define MX_CLIENTS_CLI_REPORT_H

#include "clients/cli/exit.h"

#include <jansson.h>

/* What is shown while events come in. */
typedef enum {
    MX_SHOW_PROGRESS, /* a status line, on a terminal */
    MX_SHOW_STEPS,    /* that, and each `explain` event on standard output */
    MX_SHOW_NOTHING,
} mx_report_display;

typedef struct {
    const char *file; /* borrowed */
    json_t *summary;  /* the job's status, error and so on */
    json_t *results, *warnings, *explanations;
    mx_report_display display;
} mx_report;

void mx_report_init(mx_report *report, const char *file);
void mx_report_clear(mx_report *report);

/* Takes in an event, and shows what `display` asks for. An mx_call_listener of an mx_report. */
void mx_report_event(const char *kind, json_t *data, void *context);

/* Takes in a whole job as the API shows it, in place of its events. */
void mx_report_adopt(mx_report *report, json_t *job);

/* A job's status in words, such as "queued, position 3". The caller releases it with g_free. */
char *mx_report_status(const json_t *job);

/* A `progress` event in words, such as "q: bmc at depth 3". The caller releases it with g_free. */
char *mx_report_progress(const json_t *progress);

/* Puts "FILE: TEXT" on the status line, if the report shows one. */
void mx_report_show(const mx_report *report, const char *text);

/* Ends a job that has no `done` event. Takes `problem`, which may be NULL. */
void mx_report_end(mx_report *report, const char *status, json_t *problem);

/* The job as the API shows it, and its `file`. The caller releases it. */
json_t *mx_report_job(const mx_report *report);

mx_exit mx_report_exit(const mx_report *report);

#endif
