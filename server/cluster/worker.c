#include "server/cluster/worker.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/cluster/protocol.h"
#include "server/cluster/slot.h"
#include "server/jobs/jobs.h"
#include "server/log.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#define RETRY_MILLISECONDS 200

typedef struct {
    const mx_settings *settings;
    char *id;
    json_t *versions;
    mx_link *link;
    GPtrArray *slots;
    bool has_started, has_daemon;
} worker;

static void each_slot(const worker *self, void (*act)(mx_slot *slot))
{
    for (guint i = 0; i < self->slots->len; i++)
        act(self->slots->pdata[i]);
}

static void stop_lease(const worker *self, const char *lease)
{
    for (guint i = 0; i < self->slots->len; i++)
        mx_slot_stop_lease(self->slots->pdata[i], lease);
}

static void heard(mx_message *message, void *self)
{
    stop_lease(self, mx_wire_text(message->head, "lease"));
    mx_message_free(message);
}

static mx_message *beat(const worker *self, bool is_leaving)
{
    const mx_settings *settings = self->settings;
    json_t *leases = json_array();
    for (guint i = 0; i < self->slots->len; i++)
        mx_slot_name_lease(self->slots->pdata[i], leases);
    const char *name = settings->worker_name ? settings->worker_name : g_get_host_name();
    g_autoptr(GString) request = mx_message_write(
        json_pack("{s:s, s:i, s:O, s:s, s:s, s:i, s:i, s:o, s:b}", "kind", "beat", "protocol",
                  MX_CLUSTER_PROTOCOL, "versions", self->versions, "worker", self->id, "name", name,
                  "slots", (int)settings->workers, "express_slots", (int)settings->express_slots,
                  "leases", leases, "leaving", is_leaving),
        "", 0);
    return mx_link_ask(self->link, request);
}

static json_t *keep_in_touch(worker *self)
{
    g_autoptr(mx_message) answer = beat(self, false);
    if (answer && json_object_get(answer->head, "refusal"))
        return mx_problem_new(400, "the daemon refuses this worker: %s",
                              mx_wire_text(answer->head, "refusal"));
    if (self->has_daemon != (answer != NULL))
        mx_log("daemon", json_pack("{s:s}", "status", answer ? "joined" : "away"));
    self->has_daemon = answer != NULL;
    if (!answer)
        return mx_link_check(self->link);

    if (!self->has_started)
        each_slot(self, mx_slot_start);
    self->has_started = true;
    const json_t *unwanted = json_object_get(answer->head, "stop");
    for (size_t i = 0; i < json_array_size(unwanted); i++)
        stop_lease(self, json_string_value(json_array_get(unwanted, i)));
    return NULL;
}

static bool stop_comes_within(const sigset_t *stops, long milliseconds)
{
    struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    return sigtimedwait(stops, NULL, &pause) > 0;
}

static json_t *serve(worker *self, const sigset_t *stops)
{
    g_printerr("moxid: a worker with %" G_GINT64_FORMAT " slots, for the cluster '%s'\n",
               self->settings->workers, self->settings->cluster);
    mx_log_start();
    json_t *problem = NULL;
    while (!(problem = keep_in_touch(self)) &&
           !stop_comes_within(stops,
                              self->has_daemon ? MX_CLUSTER_BEAT_MILLISECONDS : RETRY_MILLISECONDS))
        continue;
    /* From this word on the daemon offers its jobs to others, and it nothing more. */
    if (!problem)
        mx_message_free(beat(self, true));
    each_slot(self, mx_slot_close);
    each_slot(self, mx_slot_join);
    return problem;
}

static json_t *assemble(worker *self)
{
    const mx_settings *settings = self->settings;
    json_auto_t *description = NULL;
    if (mx_call_ask("describe", NULL, -1, -1, &description) != MX_CALL_DONE)
        return g_steal_pointer(&description);
    g_autofree char *versions = mx_jobs_versions(description);
    self->versions = json_loads(versions, 0, NULL);

    json_t *problem =
        mx_link_open(settings, &(mx_link_listener){.heard = heard, .context = self}, &self->link);
    for (int number = 0; !problem && number < settings->workers + settings->express_slots;
         number++) {
        mx_slot *slot =
            mx_slot_new(&(mx_slot_setup){self->link, settings->cluster, self->id, number,
                                         .is_express = number >= settings->workers});
        if (slot)
            g_ptr_array_add(self->slots, slot);
        else
            problem = mx_problem_of_errno(errno, "make the slots");
    }
    g_autofree char *address = g_strconcat(MX_CLUSTER_WORKER, self->id, NULL);
    return problem ? problem : mx_link_listen(self->link, address);
}

static json_t *run(const mx_settings *settings)
{
    /* Blocked before any thread starts, so that they come only to this one. */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    worker self = {.settings = settings,
                   .id = g_uuid_string_random(),
                   .slots = g_ptr_array_new_with_free_func((GDestroyNotify)mx_slot_free)};
    json_t *problem = assemble(&self);
    if (!problem)
        problem = serve(&self, &stops);
    mx_link_close(self.link);
    mx_log_stop();
    g_ptr_array_unref(self.slots);
    json_decref(self.versions);
    g_free(self.id);
    return problem;
}

json_t *mx_worker_command(char ***words)
{
    const mx_command_line command = {
        .summary =
            "Runs the jobs of the daemon that uses the same broker. It keeps nothing on disk.",
        .epilogue = "On SIGTERM or SIGINT it hands its jobs back.\n",
        .flags = (GOptionEntry[]){G_OPTION_ENTRY_NULL},
        .role = MX_ROLE_WORKER,
    };
    mx_settings settings;
    json_t *problem = mx_settings_read(&settings, &command, words);
    if (!problem && (*words)[1])
        problem = mx_problem_new(400, "unexpected '%s'", (*words)[1]);
    else if (!problem && !settings.nats)
        problem = mx_problem_new(400, "a worker needs --nats URL");
    else if (!problem && settings.workers == 0)
        problem = mx_problem_new(400, "a worker needs --workers 1 or more");
    else if (!problem)
        problem = run(&settings);
    mx_settings_clear(&settings);
    return problem;
}
