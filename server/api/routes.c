/* Every route. proto/openapi.yaml describes the same ones, and a test holds the two together. */
#include "server/api/events.h"
#include "server/api/evidence.h"
#include "server/api/job.h"
#include "server/api/lessons.h"
#include "server/api/service.h"
#include "server/api/submit.h"
#include "server/api/web.h"

const mx_route mx_routes[] = {
    {"POST", "/v1/jobs", .handle = mx_submit_job, .takes_task = true, .parameters = {"wait"}},
    {"GET", "/v1/jobs", .handle = mx_job_list, .parameters = {"limit", "before"}},
    {"GET", "/v1/jobs/{id}", .handle = mx_job_get},
    {"DELETE", "/v1/jobs/{id}", .handle = mx_job_delete},
    {"GET", "/v1/jobs/{id}/events", .handle = mx_events_get},
    {"GET", "/v1/jobs/{id}/task", .handle = mx_job_get_task},
    {"GET", "/v1/jobs/{id}/witness", .handle = mx_evidence_get,
     .parameters = {"result", "verbosity", "to"}},
    {"GET", "/v1/jobs/{id}/vcd", .handle = mx_evidence_get, .parameters = {"result"}},
    {"GET", "/v1/jobs/{id}/certificate", .handle = mx_evidence_get, .parameters = {"result"}},
    {"POST", "/v1/jobs/{id}/cancel", .handle = mx_job_cancel},
    {"POST", "/v1/validate", .handle = mx_submit_validate, .takes_task = true},
    {"POST", "/v1/convert", .handle = mx_submit_convert, .takes_task = true, .parameters = {"to"}},
    {"POST", "/v1/step", .handle = mx_submit_step, .takes_task = true},
    {"GET", "/v1/lessons", .handle = mx_lessons_get, .is_public = true},
    {"GET", "/v1/engines", .handle = mx_service_engines, .is_public = true},
    {"GET", "/v1/openapi.yaml", .handle = mx_service_openapi, .is_public = true},
    {"GET", "/healthz", .handle = mx_service_health, .is_public = true},
    {"GET", "/", .handle = mx_web_get, .is_public = true, .is_page = true},
    {"GET", "/web/{name}", .handle = mx_web_get, .is_public = true, .is_page = true},
    {0},
};
