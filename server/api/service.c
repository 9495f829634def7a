#include "server/api/service.h"

#include "proto/call.h"
#include "proto/child.h"
#include "proto/protocol.h"
#include "server/api/quota.h"

/* The assembler embeds the file, so that an installed daemon needs nothing beside it. */
__asm__(".pushsection .rodata\n"
        "mx_service_openapi_text: .incbin \"" MX_OPENAPI_FILE "\"\n"
        ".byte 0\n"
        ".popsection");
extern const char mx_service_openapi_text[];

void mx_service_engines(mx_request *request)
{
    json_t *description = json_deep_copy(request->services->description);
    json_object_set_new(description, "options",
                        mx_quota_describe_options(request->services->settings));
    json_object_update_new(
        json_object_get(description, "limits"),
        json_pack("{s:I, s:I, s:i, s:i}", "task_bytes", (json_int_t)MX_MAX_TASK_BYTES,
                  "result_bytes", (json_int_t)MX_MAX_EVENT_BYTES, "reading_seconds",
                  MX_SHORT_CALL_SECONDS, "reading_memory", MX_SHORT_CALL_MEMORY));
    mx_request_reply(request, description);
}

void mx_service_openapi(mx_request *request)
{
    mx_exchange_reply(request->exchange, 200, "application/yaml",
                      g_string_new(mx_service_openapi_text));
}

/* NULL if the daemon has none. */
static const char *broker_status(const mx_services *services)
{
    return !services->cluster                         ? NULL
           : mx_cluster_has_broker(services->cluster) ? "connected"
                                                      : "lost";
}

static bool is_broker_lost(const mx_services *services)
{
    return services->cluster && !mx_cluster_has_broker(services->cluster);
}

static unsigned count_slots(const mx_services *services)
{
    return (unsigned)services->settings->workers +
           (services->cluster ? mx_cluster_slots(services->cluster) : 0);
}

/* A new array of mx_member, in which the daemon comes first if it runs jobs itself. */
static GArray *list_workers(const mx_services *services)
{
    const mx_settings *settings = services->settings;
    GArray *members = g_array_new(FALSE, FALSE, sizeof(mx_member));
    mx_member own = {.id = "daemon",
                     .name = "daemon",
                     .slots = (unsigned)settings->workers,
                     .express_slots = (unsigned)settings->express_slots,
                     .running = mx_schedule_working(mx_jobs_schedule(services->jobs), MX_HERE),
                     .last_seen = g_get_real_time()};
    if (own.slots > 0)
        g_array_append_val(members, own);
    if (services->cluster)
        mx_cluster_list(services->cluster, members);
    return members;
}

void mx_service_workers(mx_request *request)
{
    g_autoptr(GArray) members = list_workers(request->services);
    json_t *rows = json_array();
    for (guint i = 0; i < members->len; i++) {
        const mx_member *member = &g_array_index(members, mx_member, i);
        g_autoptr(GDateTime) seen =
            g_date_time_new_from_unix_utc(member->last_seen / G_USEC_PER_SEC);
        g_autofree char *time = g_date_time_format_iso8601(seen);
        json_array_append_new(
            rows, json_pack("{s:s, s:s, s:s, s:i, s:i, s:i, s:s}", "id", member->id, "name",
                            member->name, "status", member->is_lost ? "lost" : "up", "slots",
                            (int)member->slots, "express_slots", (int)member->express_slots,
                            "running", (int)member->running, "last_seen", time));
    }
    mx_request_reply(request, json_pack("{s:s?, s:o}", "broker", broker_status(request->services),
                                        "workers", rows));
}

void mx_service_health(mx_request *request)
{
    const mx_services *services = request->services;
    mx_jobs_load load = mx_jobs_measure(services->jobs);
    mx_request_reply(request,
                     json_pack("{s:s, s:s, s:i, s:i, s:i, s:s*}", "status",
                               is_broker_lost(services) ? "degraded" : "ok", "version", MX_VERSION,
                               "workers", (int)count_slots(services), "running", (int)load.running,
                               "queued", (int)load.queued, "broker", broker_status(services)));
}

static void measure_workers(const mx_services *services)
{
    mx_metrics *metrics = services->metrics;
    for (mx_metric metric = MX_METRIC_WORKER_UP; metric <= MX_METRIC_WORKER_LAST_SEEN; metric++)
        mx_metrics_reset(metrics, metric);
    g_autoptr(GArray) members = list_workers(services);
    for (guint i = 0; i < members->len; i++) {
        const mx_member *member = &g_array_index(members, mx_member, i);
        const char *name = member->name, *id = member->id;
        mx_metrics_add(metrics, MX_METRIC_WORKER_UP, !member->is_lost, name, id);
        mx_metrics_add(metrics, MX_METRIC_WORKER_SLOTS, member->slots, name, id);
        mx_metrics_add(metrics, MX_METRIC_WORKER_RUNNING, member->running, name, id);
        mx_metrics_add(metrics, MX_METRIC_WORKER_LAST_SEEN,
                       (double)member->last_seen / G_USEC_PER_SEC, name, id);
    }
}

void mx_service_metrics(mx_request *request)
{
    const mx_services *services = request->services;
    mx_metrics *metrics = services->metrics;
    mx_jobs_load load = mx_jobs_measure(services->jobs);
    mx_metrics_set(metrics, MX_METRIC_CONNECTIONS, mx_http_connections(services->http));
    mx_metrics_set(metrics, MX_METRIC_WORKERS, count_slots(services));
    mx_metrics_set(metrics, MX_METRIC_BROKER_LOST, is_broker_lost(services));
    measure_workers(services);
    mx_metrics_set(metrics, MX_METRIC_RUNNING, load.running);
    mx_metrics_set(metrics, MX_METRIC_QUEUED, load.queued);
    mx_metrics_set(metrics, MX_METRIC_UNSTORED, load.unstored);
    mx_metrics_set(metrics, MX_METRIC_DISK_FREE, (double)mx_folder_free_bytes(services->folder));
    mx_exchange_reply(request->exchange, 200, "text/plain; version=0.0.4; charset=utf-8",
                      mx_metrics_write(metrics));
}
