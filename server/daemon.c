#include "server/daemon.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/api/request.h"
#include "server/http/listener.h"
#include "server/store/records.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#define SHORT_CALL_SLOTS 4

typedef struct {
    uv_loop_t loop;
    mx_db *db;
    mx_services services;
    int listener;
    char *url;
} daemon_parts;

static void prepare_process(const mx_settings *settings)
{
    g_autofree char *threads = g_strdup_printf("%u", settings->workers + SHORT_CALL_SLOTS);
    g_setenv("UV_THREADPOOL_SIZE", threads, TRUE);
    /* A client that leaves, or a file that may not grow, is an error of one request. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Each open stream is a descriptor. */
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

static json_t *open_database(daemon_parts *parts, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, MX_DATABASE_FILE, NULL);
    json_auto_t *problem = NULL;
    parts->db = mx_db_open(path, mx_records_migrations, &problem);
    return problem ? mx_problem_new(500, "%s: %s", path, mx_wire_text(problem, "detail")) : NULL;
}

static json_t *assemble(daemon_parts *parts, const mx_settings *settings)
{
    mx_services *services = &parts->services;
    json_t *problem = mx_listener_open(settings->listen, &parts->listener, &parts->url);
    if (problem)
        return problem;
    if (mx_call_ask("describe", NULL, -1, -1, &services->description) != MX_CALL_DONE)
        return g_steal_pointer(&services->description);
    problem = mx_folder_open(settings->data, &services->folder);
    if (!problem)
        problem = open_database(parts, settings->data);
    if (problem)
        return problem;

    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    services->shared_files = g_canonicalize_filename("../../share/moxid", self);
    services->lessons = settings->lessons;
    services->job_lane = mx_lane_new(&parts->loop, settings->workers);
    services->short_lane = mx_lane_new(&parts->loop, SHORT_CALL_SLOTS);
    if (!services->job_lane || !services->short_lane)
        return mx_problem_of_errno(errno, "make the workers");
    services->store = mx_store_new(&parts->loop, parts->db);
    services->jobs = mx_jobs_new(services->store, services->folder, services->job_lane);
    return NULL;
}

/* Runs the loop until no thread has work in hand. */
static void settle(daemon_parts *parts, bool with_lanes)
{
    const mx_services *services = &parts->services;
    while (!mx_store_is_idle(services->store) ||
           (with_lanes && (mx_lane_measure(services->job_lane).running > 0 ||
                           mx_lane_measure(services->short_lane).running > 0)))
        uv_run(&parts->loop, UV_RUN_ONCE);
}

static void request_stop(uv_signal_t *handle, G_GNUC_UNUSED int number)
{
    *(bool *)handle->data = true;
}

static json_t *serve(daemon_parts *parts)
{
    static const int stop_signals[] = {SIGTERM, SIGINT};
    uv_signal_t handles[G_N_ELEMENTS(stop_signals)];
    bool stop_requested = false;
    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++) {
        uv_signal_init(&parts->loop, &handles[i]);
        handles[i].data = &stop_requested;
        uv_signal_start(&handles[i], request_stop, stop_signals[i]);
    }

    /* No request may find an open job that is not yet live. */
    mx_jobs_recover(parts->services.jobs);
    settle(parts, false);

    mx_http *http =
        mx_http_start(&parts->loop, parts->listener, &mx_request_handler, &parts->services);
    json_t *problem = http ? NULL : mx_problem_new(500, "cannot start the HTTP server");
    if (http) {
        parts->listener = -1;
        g_printerr("moxid: listening on %s\n", parts->url);
        while (!stop_requested)
            uv_run(&parts->loop, UV_RUN_ONCE);
        mx_http_stop(http);
    }
    mx_lane_close(parts->services.short_lane);
    mx_lane_close(parts->services.job_lane);
    settle(parts, true);

    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++)
        uv_close((uv_handle_t *)&handles[i], NULL);
    uv_run(&parts->loop, UV_RUN_NOWAIT);
    return problem;
}

static void dismantle(daemon_parts *parts)
{
    mx_services *services = &parts->services;
    mx_jobs_free(services->jobs);
    mx_store_free(services->store);
    mx_lane_free(services->job_lane);
    mx_lane_free(services->short_lane);
    mx_db_close(parts->db);
    mx_folder_close(services->folder);
    json_decref(services->description);
    if (parts->listener >= 0)
        close(parts->listener);
    g_free(parts->url);
    g_free(services->shared_files);
    uv_run(&parts->loop, UV_RUN_DEFAULT);
    uv_loop_close(&parts->loop);
}

json_t *mx_daemon_run(const mx_settings *settings)
{
    prepare_process(settings);
    daemon_parts parts = {.listener = -1};
    int code = uv_loop_init(&parts.loop);
    if (code != 0)
        return mx_problem_of_errno(-code, "start the event loop");
    json_t *problem = assemble(&parts, settings);
    if (!problem)
        problem = serve(&parts);
    dismantle(&parts);
    return problem;
}
