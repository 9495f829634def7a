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

void mx_service_health(mx_request *request)
{
    mx_jobs_load load = mx_jobs_measure(request->services->jobs);
    mx_request_reply(request,
                     json_pack("{s:s, s:s, s:i, s:i, s:i}", "status", "ok", "version", MX_VERSION,
                               "workers", (int)request->services->settings->workers, "running",
                               (int)load.running, "queued", (int)load.queued));
}

void mx_service_metrics(mx_request *request)
{
    const mx_services *services = request->services;
    mx_metrics *metrics = services->metrics;
    mx_jobs_load load = mx_jobs_measure(services->jobs);
    mx_metrics_set(metrics, MX_METRIC_CONNECTIONS, mx_http_connections(services->http));
    mx_metrics_set(metrics, MX_METRIC_WORKERS, (double)services->settings->workers);
    mx_metrics_set(metrics, MX_METRIC_RUNNING, load.running);
    mx_metrics_set(metrics, MX_METRIC_QUEUED, load.queued);
    mx_metrics_set(metrics, MX_METRIC_UNSTORED, load.unstored);
    mx_metrics_set(metrics, MX_METRIC_DISK_FREE, (double)mx_folder_free_bytes(services->folder));
    mx_exchange_reply(request->exchange, 200, "text/plain; version=0.0.4; charset=utf-8",
                      mx_metrics_write(metrics));
}
