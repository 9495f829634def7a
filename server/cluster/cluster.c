#include "server/cluster/cluster.h"

#include "proto/problem.h"
#include "proto/wire.h"
#include "server/cluster/leases.h"

#include <errno.h>
#include <string.h>

/* Silence is counted in ticks, not by the clock, so that a daemon that was itself paused or
 * starved blames no worker. */
#define TICK_MILLISECONDS 250

struct mx_cluster {
    mx_cluster_setup with;
    mx_post *post;
    mx_lane *lane;
    mx_members members;
    mx_leases *leases;
    uv_timer_t ticker;
};

bool mx_cluster_has_broker(const mx_cluster *cluster)
{
    return mx_post_is_ready(cluster->post);
}

unsigned mx_cluster_slots(const mx_cluster *cluster)
{
    return mx_cluster_has_broker(cluster) ? cluster->members.slots : 0;
}

static void update_slots(mx_cluster *cluster)
{
    unsigned slots = mx_cluster_slots(cluster);
    mx_schedule_extend(cluster->with.schedule,
                       &(mx_elsewhere){.slots = slots,
                                       .express_slots = slots ? cluster->members.express_slots : 0,
                                       .offer = mx_lease_offer,
                                       .stop = mx_lease_stop,
                                       .context = cluster->leases});
}

static json_t *answer_beat(mx_cluster *cluster, const json_t *beat)
{
    g_autofree char *objection = mx_members_hear(&cluster->members, beat);
    if (objection)
        return json_pack("{s:s}", "refusal", objection);
    if (json_is_true(json_object_get(beat, "leaving")))
        mx_leases_take_back(cluster->leases, mx_wire_text(beat, "worker"));
    update_slots(cluster);
    return json_pack("{s:o}", "stop", mx_leases_renew(cluster->leases, beat));
}

static void heard(mx_message *request, void *context)
{
    mx_cluster *cluster = context;
    const json_t *head = request->head;
    if (mx_wire_is(head, "kind", "take") || mx_wire_is(head, "kind", "report")) {
        mx_leases_serve(cluster->leases, request,
                        mx_members_find(&cluster->members, mx_wire_text(head, "worker")));
        return;
    }
    json_t *answer = mx_wire_is(head, "kind", "beat") ? answer_beat(cluster, head) : json_object();
    mx_post_answer(cluster->post, request, mx_message_write(answer, "", 0));
    mx_message_free(request);
}

static void broker_changed(void *context)
{
    mx_cluster *cluster = context;
    if (!mx_cluster_has_broker(cluster)) {
        mx_members_excuse(&cluster->members);
        mx_leases_excuse(cluster->leases);
    }
    update_slots(cluster);
}

static void tick(uv_timer_t *ticker)
{
    mx_cluster *cluster = ticker->data;
    int64_t patience = cluster->with.settings->worker_timeout * 1000;
    mx_post_mend(cluster->post);
    if (mx_cluster_has_broker(cluster)) {
        mx_members_age(&cluster->members, TICK_MILLISECONDS, patience);
        mx_leases_age(cluster->leases, TICK_MILLISECONDS, patience);
    }
    broker_changed(cluster);
}

static int compare_members(const void *left, const void *right)
{
    const mx_member *one = left, *other = right;
    int order = strcmp(one->name, other->name);
    return order ? order : strcmp(one->id, other->id);
}

void mx_cluster_list(const mx_cluster *cluster, GArray *members)
{
    g_autoptr(GHashTable) counts = mx_leases_count(cluster->leases);
    g_autoptr(GList) all =
        g_list_sort(g_hash_table_get_values(cluster->members.by_id), compare_members);
    for (const GList *link = all; link; link = link->next) {
        mx_member member = *(mx_member *)link->data;
        member.running = GPOINTER_TO_UINT(g_hash_table_lookup(counts, member.id));
        g_array_append_val(members, member);
    }
}

json_t *mx_cluster_open(uv_loop_t *loop, const mx_cluster_setup *setup, mx_cluster **cluster)
{
    mx_cluster *self = *cluster = g_new(mx_cluster, 1);
    *self = (mx_cluster){.with = *setup};
    mx_members_init(&self->members, mx_wire_text(setup->description, "version"));
    uv_timer_init(loop, &self->ticker);
    self->ticker.data = self;
    self->lane = mx_lane_new(loop, MX_CLUSTER_THREADS, 0);
    json_t *problem =
        self->lane ? mx_post_open(loop, setup->settings,
                                  &(mx_link_listener){heard, broker_changed, self}, &self->post)
                   : mx_problem_of_errno(errno, "join the cluster");
    if (problem)
        return problem;
    self->leases = mx_leases_new(loop, self->post, self->lane, setup->metrics);
    uv_timer_start(&self->ticker, tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    return NULL;
}

static void release(uv_handle_t *ticker)
{
    g_free(ticker->data);
}

void mx_cluster_close(mx_cluster *cluster)
{
    if (!cluster)
        return;
    mx_leases_free(cluster->leases);
    mx_post_close(cluster->post);
    mx_lane_free(cluster->lane);
    mx_members_clear(&cluster->members);
    uv_close((uv_handle_t *)&cluster->ticker, release);
}
