#include "server/metrics.h"

#include <string.h>

/* A name that ends in _total is a counter's. */
static const struct {
    const char *name, *help, *labels[4];
} table[MX_METRIC_COUNT] = {
    [MX_METRIC_REQUESTS] = {"http_requests_total",
                            "Requests that have ended",
                            {"method", "route", "status"}},
    [MX_METRIC_CONNECTIONS] = {"http_connections", .help = "Open connections"},
    [MX_METRIC_WORKERS] = {"workers", .help = "How many jobs can run at once"},
    [MX_METRIC_RUNNING] = {"jobs_running", .help = "Jobs that have a worker"},
    [MX_METRIC_QUEUED] = {"jobs_queued", .help = "Jobs that wait for a worker"},
    [MX_METRIC_UNSTORED] = {"jobs_unstored", .help = "Jobs whose end cannot be stored yet"},
    [MX_METRIC_ACCEPTED] = {"jobs_accepted_total", .help = "Jobs that were accepted"},
    [MX_METRIC_FINISHED] = {"jobs_finished_total", "Jobs that have finished", {"status"}},
    [MX_METRIC_CACHE_HITS] = {"cache_hits_total", .help = "Jobs answered from the cache"},
    [MX_METRIC_EXPRESS_TRIES] = {"express_tries_total",
                                 "First tries in an express slot",
                                 {"outcome"}},
    [MX_METRIC_WAIT_SECONDS] = {"job_wait_seconds_total", .help = "Time that finished jobs waited"},
    [MX_METRIC_CPU_SECONDS] = {"job_cpu_seconds_total", .help = "CPU time of finished jobs"},
    [MX_METRIC_RESULTS] = {"results_total", "Results that engines gave", {"verdict"}},
    [MX_METRIC_ENGINE_WINS] = {"engine_wins_total", "Queries that an engine decided", {"engine"}},
    [MX_METRIC_REJECTED_EVIDENCE] = {"rejected_evidence_total",
                                     .help = "Evidence that failed its check"},
    [MX_METRIC_DISK_FREE] = {"disk_free_bytes", .help = "Room on the data folder's disk"},
    [MX_METRIC_BROKER_LOST] = {"broker_lost",
                               .help = "1 while there is a broker that cannot be used"},
    [MX_METRIC_RUNS_LOST] = {"runs_lost_total", .help = "Runs whose worker fell silent"},
    [MX_METRIC_WORKER_UP] = {"worker_up",
                             "0 for a worker that has fallen silent",
                             {"worker", "id"}},
    [MX_METRIC_WORKER_SLOTS] = {"worker_slots", "How many jobs a worker can run", {"worker", "id"}},
    [MX_METRIC_WORKER_RUNNING] = {"worker_running",
                                  "How many jobs a worker runs",
                                  {"worker", "id"}},
    [MX_METRIC_WORKER_LAST_SEEN] = {"worker_last_seen_timestamp_seconds",
                                    "When a worker was last heard",
                                    {"worker", "id"}},
};

struct mx_metrics {
    GTree *series[MX_METRIC_COUNT]; /* from the text of the labels to a double */
};

static int compare_labels(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(left, right);
}

static double *value_of(mx_metrics *metrics, mx_metric metric, const char *labels)
{
    double *value = g_tree_lookup(metrics->series[metric], labels);
    if (!value)
        g_tree_insert(metrics->series[metric], g_strdup(labels), value = g_new0(double, 1));
    return value;
}

mx_metrics *mx_metrics_new(void)
{
    mx_metrics *metrics = g_new(mx_metrics, 1);
    for (mx_metric metric = 0; metric < MX_METRIC_COUNT; metric++) {
        metrics->series[metric] = g_tree_new_full(compare_labels, NULL, g_free, g_free);
        if (!table[metric].labels[0])
            mx_metrics_set(metrics, metric, 0);
    }
    return metrics;
}

void mx_metrics_free(mx_metrics *metrics)
{
    for (mx_metric metric = 0; metrics && metric < MX_METRIC_COUNT; metric++)
        g_tree_unref(metrics->series[metric]);
    g_free(metrics);
}

void mx_metrics_add(mx_metrics *metrics, mx_metric metric, double amount, ...)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    va_list values;
    va_start(values, amount);
    for (const char *const *label = table[metric].labels; *label; label++) {
        g_autofree char *word = g_strdelimit(g_strdup(va_arg(values, const char *)), "\"\\\n", '_');
        g_string_append_printf(labels, "%c%s=\"%s\"", labels->len ? ',' : '{', *label, word);
    }
    va_end(values);
    if (labels->len)
        g_string_append_c(labels, '}');
    *value_of(metrics, metric, labels->str) += amount;
}

void mx_metrics_set(mx_metrics *metrics, mx_metric metric, double value)
{
    *value_of(metrics, metric, "") = value;
}

void mx_metrics_reset(mx_metrics *metrics, mx_metric metric)
{
    g_tree_remove_all(metrics->series[metric]);
}

GString *mx_metrics_write(const mx_metrics *metrics)
{
    GString *text = g_string_new(NULL);
    for (mx_metric metric = 0; metric < MX_METRIC_COUNT; metric++) {
        const char *name = table[metric].name;
        g_string_append_printf(text, "# HELP moxid_%s %s.\n# TYPE moxid_%s %s\n", name,
                               table[metric].help, name,
                               g_str_has_suffix(name, "_total") ? "counter" : "gauge");
        for (GTreeNode *node = g_tree_node_first(metrics->series[metric]); node;
             node = g_tree_node_next(node))
            g_string_append_printf(text, "moxid_%s%s %.15g\n", name, (char *)g_tree_node_key(node),
                                   *(double *)g_tree_node_value(node));
    }
    return text;
}
