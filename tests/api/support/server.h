/* A test's own daemon on loopback, and requests to it. Replies last until the end of the test. */
#ifndef MX_TESTS_API_SUPPORT_SERVER_H
#define MX_TESTS_API_SUPPORT_SERVER_H

#include "tests/api/support/program.h"

#define MX_NO_SUCH_JOB "/v1/jobs/0123456789abcdef0123456789abcdef"

/* Declares a suite whose tests each get a daemon, which must then stop cleanly. */
#define MX_SERVER_SUITE(name)                                                                      \
    TestSuite(name, .init = mx_server_set_up, .fini = mx_server_tear_down,                         \
              .timeout = MX_TEST_SECONDS)
void mx_server_set_up(void);
void mx_server_tear_down(void);

/* Starts it with one worker, no express slot and the data folder "data". A later start takes the
 * same port. */
void mx_server_start(const char *program);
/* The same with more flags, which override those; and that after stopping it. */
void mx_server_start_with(const char *program, const char *const *flags);
void mx_server_restart(const char *const *flags);
/* Sends a signal and waits for the end, which must be clean unless the signal is SIGKILL. */
void mx_server_stop(int signal_number);
pid_t mx_server_pid(void);
const char *mx_server_url(void);

/* Runs moxid token create. */
const char *mx_token_create(const char *name, bool is_admin);
/* Later requests carry this token, or none if it is NULL. */
void mx_token_use(const char *token);

typedef struct {
    long status;
    const char *headers, *body;
    json_t *json; /* NULL unless the body is JSON */
} mx_reply;

/* `body` and `header` may be NULL. */
const mx_reply *mx_send(const char *method, const char *path, const char *body, const char *header);
const mx_reply *mx_get(const char *path);

/* Sends a request that must get `status`, and returns the JSON of the reply. */
json_t *mx_expect(long status, const char *method, const char *path, const char *body);

/* Submits a file of tests/api/tasks, and returns the job's path. */
const char *mx_submit(const char *task, const char *options);

/* Both return the job once it has finished. */
json_t *mx_cancel(const char *job);
json_t *mx_await_job(const char *job);

/* Waits for a job of counter.moxi, and asserts that it ended once, with both verdicts right. */
void mx_assert_counter_ends_once(const char *job);
/* Waits until it has this status, and returns it. */
json_t *mx_await_status(const char *job, const char *status);

/* The value of a series such as `jobs_finished_total{status="done"}`; 0 if it is not there. */
double mx_metric_of(const char *series);
/* What the daemon has logged since it last started. */
const char *mx_server_log(void);

/* How many of mx_parse_events's are of this kind. */
size_t mx_count_events(const json_t *events, const char *kind);
/* A stream's text as an array of {id, event, data}. Asserts that the ids count up by one. */
json_t *mx_parse_events(const char *text);

/* For what libcurl will not do: a socket on which `request` has been sent. */
int mx_socket_open(const char *request);
/* The same, for a job's events and for a submission. */
int mx_stream_open(const char *job);
int mx_socket_post(const char *task, const char *options);
/* Reads until `text` has come, or to the end if that is NULL. */
const char *mx_socket_read(int connection, const char *text);

/* How many files a folder has. */
int mx_count_files(const char *folder);

#endif
