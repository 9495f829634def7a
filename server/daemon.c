#include "server/daemon.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/api/guard.h"
#include "server/api/router.h"
#include "server/http/listener.h"
#include "server/log.h"
#include "server/store/schema.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#define SHORT_CALL_SLOTS 6
/* No user can take these with slow calls. */
#define SPARE_SHORT_CALL_SLOTS 2
#define TICK_MILLISECONDS 1000

typedef struct {
    uv_loop_t loop;
    mx_db *db;
    mx_services services;
    mx_listener listener;
    char *certificate, *key;
    unsigned most_connections;
    uv_timer_t ticker;
} daemon_parts;

static void prepare_process(const mx_settings *settings)
{
    g_autofree char *threads = g_strdup_printf(
        "%" G_GINT64_FORMAT, settings->workers + settings->express_slots + SHORT_CALL_SLOTS +
                                 (settings->nats ? MX_CLUSTER_THREADS : 0));
    g_setenv("UV_THREADPOOL_SIZE", threads, TRUE);
    /* A client that leaves, or a file that may not grow, is an error of one request. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

/* Takes all the descriptors that it may. A connection can need two, and they must never leave the
 * engines without any. */
static unsigned affordable_connections(const mx_settings *settings)
{
    enum { FOR_THE_REST = 128, PER_ENGINE = 8, LEAST = 4 };
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    int64_t spare = (int64_t)MIN(files.rlim_cur, INT_MAX) - FOR_THE_REST -
                    PER_ENGINE * (settings->workers + settings->express_slots + SHORT_CALL_SLOTS);
    return (unsigned)CLAMP(spare / 2, LEAST, settings->max_connections);
}

static json_t *read_certificate(daemon_parts *parts, const mx_settings *settings)
{
    if (!settings->tls_cert != !settings->tls_key)
        return mx_problem_new(400, "tls-cert and tls-key go together");
    g_autoptr(GError) error = NULL;
    if (settings->tls_cert &&
        !(g_file_get_contents(settings->tls_cert, &parts->certificate, NULL, &error) &&
          g_file_get_contents(settings->tls_key, &parts->key, NULL, &error)))
        return mx_problem_new(500, "cannot serve TLS: %s", error->message);
    return NULL;
}

static json_t *refuse_exposure(const mx_settings *settings, const char *address)
{
    return mx_problem_new(400,
                          "anybody who can reach %s could use this daemon: first run moxid token "
                          "create NAME --data %s, or give --allow-anonymous",
                          address, settings->data);
}

static json_t *open_door(daemon_parts *parts, const mx_settings *settings)
{
    bool is_private = !settings->allow_anonymous && !mx_tokens_are_in_use(parts->services.tokens);
    if (is_private && settings->public_url)
        return refuse_exposure(settings, settings->public_url);
    mx_listener *listener = &parts->listener;
    json_t *problem =
        mx_listener_open(&(mx_listener_setup){.address = settings->listen,
                                              .scheme = parts->certificate ? "https" : "http",
                                              .idle_seconds = (int)settings->idle_timeout,
                                              .loopback_only = is_private},
                         listener);
    if (mx_wire_integer(problem, "status") == 403) {
        json_decref(problem);
        return refuse_exposure(settings, settings->listen);
    }
    return problem
               ? problem
               : mx_site_new(settings, listener->url, listener->is_loopback, &parts->services.site);
}

static json_t *open_data(daemon_parts *parts, const mx_settings *settings)
{
    mx_services *services = &parts->services;
    json_t *problem = mx_folder_open(settings->data, settings->min_free << 20, &services->folder);
    g_autofree char *path = g_build_filename(settings->data, MX_DATABASE_FILE, NULL);
    if (!problem)
        parts->db = mx_db_open(path, mx_schema_migrations, &problem);
    if (!problem)
        services->tokens = mx_tokens_open(settings->data, &problem);
    return problem;
}

static json_t *assemble(daemon_parts *parts, const mx_settings *settings)
{
    mx_services *services = &parts->services;
    if (settings->lessons && !g_file_test(settings->lessons, G_FILE_TEST_IS_DIR))
        return mx_problem_new(400, "lessons takes a folder, and %s is none", settings->lessons);
    if (settings->workers == 0 && !settings->nats)
        return mx_problem_new(400, "with --workers 0 and no --nats, no job would ever run");
    json_t *problem = read_certificate(parts, settings);
    if (problem)
        return problem;
    if (mx_call_ask("describe", NULL, -1, -1, &services->description) != MX_CALL_DONE)
        return g_steal_pointer(&services->description);
    problem = open_data(parts, settings);
    if (!problem)
        problem = open_door(parts, settings);
    if (problem)
        return problem;

    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    services->shared_files = g_canonicalize_filename("../../share/moxid", self);
    services->metrics = mx_metrics_new();
    services->store = mx_store_new(&parts->loop, parts->db, services->folder);
    services->upkeep =
        (mx_upkeep){services->store, services->folder, .retention_days = settings->retention_days};
    services->short_lane = mx_lane_new(&parts->loop, SHORT_CALL_SLOTS, SPARE_SHORT_CALL_SLOTS);
    services->jobs =
        mx_jobs_new(&parts->loop, &(mx_jobs_setup){settings, services->store, services->folder,
                                                   services->metrics, services->description});
    if (!services->short_lane || !services->jobs)
        return mx_problem_of_errno(errno, "make the workers");
    return settings->nats
               ? mx_cluster_open(&parts->loop,
                                 &(mx_cluster_setup){settings, mx_jobs_schedule(services->jobs),
                                                     services->metrics, services->description},
                                 &services->cluster)
               : NULL;
}

static void request_stop(uv_signal_t *handle, G_GNUC_UNUSED int number)
{
    *(bool *)handle->data = true;
}

static void tick(uv_timer_t *timer)
{
    daemon_parts *parts = timer->data;
    mx_guard_review(&parts->services);
    mx_jobs_retry(parts->services.jobs);
    mx_upkeep_sweep(&parts->services.upkeep);
}

static json_t *answer_requests(daemon_parts *parts, const bool *stop_requested)
{
    mx_services *services = &parts->services;
    const mx_settings *settings = services->settings;
    services->http = mx_http_start(
        &parts->loop, &(mx_http_setup){.listener = parts->listener.socket,
                                       .certificate = parts->certificate,
                                       .key = parts->key,
                                       .most_connections = parts->most_connections,
                                       .idle_seconds = (unsigned)settings->idle_timeout,
                                       .handler = &mx_router,
                                       .owner = services});
    parts->listener.socket = -1;
    if (!services->http)
        return parts->certificate ? mx_problem_new(500,
                                                   "cannot serve TLS: %s and %s are not a PEM "
                                                   "certificate and its unencrypted key",
                                                   settings->tls_cert, settings->tls_key)
                                  : mx_problem_new(500, "cannot start the HTTP server");

    /* Scripts read the port from the first line. */
    g_printerr("moxid: listening on %s\n", parts->listener.url);
    mx_log_start();
    uv_timer_init(&parts->loop, &parts->ticker);
    parts->ticker.data = parts;
    uv_timer_start(&parts->ticker, tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    while (!*stop_requested)
        uv_run(&parts->loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&parts->ticker, NULL);
    mx_http_stop(services->http);
    return NULL;
}

static void note_recovery(G_GNUC_UNUSED json_t *problem, void *is_recovered)
{
    *(bool *)is_recovered = true;
}

static json_t *serve(daemon_parts *parts)
{
    static const mx_store_action recovery = {.done = note_recovery};
    static const int stop_signals[] = {SIGTERM, SIGINT};
    uv_signal_t handles[G_N_ELEMENTS(stop_signals)];
    bool stop_requested = false;
    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++) {
        uv_signal_init(&parts->loop, &handles[i]);
        handles[i].data = &stop_requested;
        uv_signal_start(&handles[i], request_stop, stop_signals[i]);
    }

    /* No request may find an open job that is not yet live. */
    mx_services *services = &parts->services;
    mx_upkeep_tidy(&services->upkeep);
    mx_jobs_recover(services->jobs);
    bool is_recovered = false;
    mx_store_post(services->store, &recovery, &is_recovered);
    while (!is_recovered)
        uv_run(&parts->loop, UV_RUN_ONCE);

    json_t *problem = answer_requests(parts, &stop_requested);
    mx_lane_close(services->short_lane);
    mx_jobs_close(services->jobs);
    while (!mx_store_is_idle(services->store) || !mx_lane_is_idle(services->short_lane) ||
           mx_jobs_measure(services->jobs).live > 0)
        uv_run(&parts->loop, UV_RUN_ONCE);

    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++)
        uv_close((uv_handle_t *)&handles[i], NULL);
    uv_run(&parts->loop, UV_RUN_NOWAIT);
    return problem;
}

static void dismantle(daemon_parts *parts)
{
    mx_services *services = &parts->services;
    mx_cluster_close(services->cluster);
    mx_jobs_free(services->jobs);
    mx_store_free(services->store);
    mx_lane_free(services->short_lane);
    mx_db_close(parts->db);
    mx_folder_close(services->folder);
    json_decref(services->description);
    mx_db_close(services->tokens);
    mx_site_free(services->site);
    mx_metrics_free(services->metrics);
    if (parts->listener.socket >= 0)
        close(parts->listener.socket);
    g_free(parts->listener.url);
    g_free(parts->certificate);
    g_free(parts->key);
    g_free(services->shared_files);
    uv_run(&parts->loop, UV_RUN_DEFAULT);
    uv_loop_close(&parts->loop);
}

json_t *mx_daemon_run(const mx_settings *settings)
{
    prepare_process(settings);
    daemon_parts parts = {.services.settings = settings,
                          .listener.socket = -1,
                          .most_connections = affordable_connections(settings)};
    int code = uv_loop_init(&parts.loop);
    if (code != 0)
        return mx_problem_of_errno(-code, "start the event loop");
    json_t *problem = assemble(&parts, settings);
    if (!problem)
        problem = serve(&parts);
    dismantle(&parts);
    mx_log_stop();
    return problem;
}
