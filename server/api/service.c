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
    mx_lane_load load = mx_lane_measure(request->services->job_lane);
    mx_request_reply(request, json_pack("{s:s, s:s, s:i, s:i, s:i}", "status", "ok", "version",
                                        MX_VERSION, "workers", (int)load.slots, "running",
                                        (int)load.running, "queued", (int)load.waiting));
}
