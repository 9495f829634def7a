/* Counters and gauges, in Prometheus's text format. No label names a user. For the loop thread. */
#ifndef MX_SERVER_METRICS_H
#define MX_SERVER_METRICS_H

#include <glib.h>

typedef enum {
    MX_METRIC_REQUESTS,
    MX_METRIC_CONNECTIONS,
    MX_METRIC_WORKERS,
    MX_METRIC_RUNNING,
    MX_METRIC_QUEUED,
    MX_METRIC_UNSTORED,
    MX_METRIC_ACCEPTED,
    MX_METRIC_FINISHED,
    MX_METRIC_CACHE_HITS,
    MX_METRIC_EXPRESS_TRIES,
    MX_METRIC_WAIT_SECONDS,
    MX_METRIC_CPU_SECONDS,
    MX_METRIC_RESULTS,
    MX_METRIC_ENGINE_WINS,
    MX_METRIC_REJECTED_EVIDENCE,
    MX_METRIC_DISK_FREE,
    MX_METRIC_BROKER_LOST,
    MX_METRIC_RUNS_LOST,
    MX_METRIC_WORKER_UP,
    MX_METRIC_WORKER_SLOTS,
    MX_METRIC_WORKER_RUNNING,
    MX_METRIC_WORKER_LAST_SEEN,
    MX_METRIC_COUNT
} mx_metric;

typedef struct mx_metrics mx_metrics;

mx_metrics *mx_metrics_new(void);
void mx_metrics_free(mx_metrics *metrics);

/* A text follows for each of the metric's labels, from a small set. */
void mx_metrics_add(mx_metrics *metrics, mx_metric metric, double amount, ...);
/* For a gauge. */
void mx_metrics_set(mx_metrics *metrics, mx_metric metric, double value);
/* Forgets every series of a metric that has labels. */
void mx_metrics_reset(mx_metrics *metrics, mx_metric metric);

GString *mx_metrics_write(const mx_metrics *metrics);

#endif
