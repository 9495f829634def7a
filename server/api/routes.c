/* Every route. proto/openapi.yaml describes the same ones, and a test holds the two together. */
#include "server/api/job.h"
#include "server/api/lessons.h"
#include "server/api/service.h"
#include "server/api/submit.h"
#include "server/api/web.h"

const mx_route mx_routes[] = {
    {"POST", "/v1/jobs", .handle = mx_submit_job, .screen = mx_submit_screen, .takes_task = true,
     .parameters = {"wait"}},
    {"GET", "/v1/jobs", .handle = mx_job_list, .parameters = {"limit", "before"}},
    {"GET", "/v1/jobs/{id}", .handle = mx_job_get},
    {"DELETE", "/v1/jobs/{id}", .handle = mx_job_delete},
    {"GET", "/v1/jobs/{id}/events", .handle = mx_job_get_events},
    {"GET", "/v1/jobs/{id}/task", .handle = mx_job_get_task},
    {"GET", "/v1/jobs/{id}/witness", .handle = mx_job_get_evidence,
     .parameters = {"result", "verbosity", "to"}},
    {"GET", "/v1/jobs/{id}/vcd", .handle = mx_job_get_evidence, .parameters = {"result"}},
    {"GET", "/v1/jobs/{id}/certificate", .handle = mx_job_get_evidence, .parameters = {"result"}},
    {"POST", "/v1/jobs/{id}/cancel", .handle = mx_job_cancel},
    {"POST", "/v1/validate", .handle = mx_submit_validate, .takes_task = true},
    {"POST", "/v1/convert", .handle = mx_submit_convert, .takes_task = true, .parameters = {"to"}},
    {"POST", "/v1/step", .handle = mx_submit_step, .takes_task = true},
    {"GET", "/v1/workers", .handle = mx_service_workers},
    {"GET", "/v1/lessons", .handle = mx_lessons_get, .is_public = true},
    {"GET", "/v1/engines", .handle = mx_service_engines, .is_public = true},
    {"GET", "/v1/openapi.yaml", .handle = mx_service_openapi, .is_public = true},
    {"GET", "/healthz", .handle = mx_service_health, .is_public = true},
    {"GET", "/metrics", .handle = mx_service_metrics, .is_public = true},
    {"GET", "/", .handle = mx_web_get, .is_public = true, .is_page = true},
    {"GET", "/web/{name}", .handle = mx_web_get, .is_public = true, .is_page = true},
    {0},
};
