#include "server/cluster/leases.h"

#include "proto/wire.h"
#include "server/cluster/queue.h"
#include "server/cluster/transfer.h"

/* How long a worker has to say that a run has stopped. It is told again when it is next heard. */
#define STOP_MILLISECONDS 2000

struct mx_leases {
    GHashTable *by_id;
    GQueue over; /* to be returned to the schedule */
    uv_idle_t soon;
    mx_post *post;
    mx_lane *lane;
    mx_metrics *metrics;
};

typedef struct mx_lease {
    mx_leases *leases;
    char *id;
    mx_turn *turn;
    char *holder; /* a worker's id, once it is taken */
    int64_t slot;
    int64_t silence, stopping_for;
    bool is_stopping, is_over, is_lost;
    /* While there is a request, a pool thread has these. */
    mx_message *request;
    GString *chunk; /* the answer to a take */
    mx_transfer transfer;
    mx_work work;
} mx_lease;

static void give_back(mx_lease *lease)
{
    mx_turn *turn = lease->turn;
    turn->run->is_lost = lease->is_lost && !lease->transfer.has_ended;
    mx_metrics_add(lease->leases->metrics, MX_METRIC_RUNS_LOST, turn->run->is_lost);
    g_hash_table_remove(lease->leases->by_id, lease->id);
    mx_transfer_clear(&lease->transfer);
    g_free(lease->holder);
    g_free(lease->id);
    g_free(lease);
    mx_schedule_returned(turn);
}

static void give_all_back(uv_idle_t *soon)
{
    mx_leases *leases = soon->data;
    for (mx_lease *lease; (lease = g_queue_pop_head(&leases->over));)
        give_back(lease);
    uv_idle_stop(soon);
}

static void end(mx_lease *lease)
{
    if (!lease->is_over && !lease->request) {
        g_queue_push_tail(&lease->leases->over, lease);
        uv_idle_start(&lease->leases->soon, give_all_back);
    }
    lease->is_over = true;
}

mx_lease *mx_lease_offer(mx_turn *turn, void *context)
{
    mx_leases *leases = context;
    mx_lease *lease = g_new(mx_lease, 1);
    *lease = (mx_lease){
        .leases = leases, .id = g_uuid_string_random(), .turn = turn, .transfer.run = turn->run};
    g_hash_table_insert(leases->by_id, lease->id, lease);
    mx_post_offer(leases->post, turn->is_trying,
                  json_pack("{s:s, s:s}", "job", turn->run->id, "lease", lease->id));
    return lease;
}

void mx_lease_stop(mx_lease *lease)
{
    if (!lease->holder || !mx_post_is_ready(lease->leases->post))
        end(lease);
    else if (!lease->is_stopping)
        mx_post_tell(lease->leases->post, lease->holder, json_pack("{s:s}", "lease", lease->id));
    lease->is_stopping = true;
}

/* `word` is "stop", "wait", or NULL for a plain yes. */
static void answer(mx_post *post, const mx_message *request, const char *word)
{
    json_t *head = word ? json_pack("{s:b}", word, true) : json_object();
    mx_post_answer(post, request, mx_message_write(head, "", 0));
}

static void transfer(G_GNUC_UNUSED int cancel, void *context)
{
    mx_lease *lease = context;
    const mx_message *request = lease->request;
    int64_t offset = MAX(mx_wire_integer(request->head, "offset"), 0);
    if (mx_wire_is(request->head, "kind", "take"))
        lease->chunk =
            mx_transfer_send(&lease->transfer, offset, mx_post_chunk_bytes(lease->leases->post));
    else
        mx_transfer_receive(&lease->transfer, offset, request->bytes, request->length);
}

/* Answering only now, the lease is ready for its next request. */
static void transferred(G_GNUC_UNUSED bool ran, void *context)
{
    mx_lease *lease = context;
    mx_post *post = lease->leases->post;
    if (lease->chunk)
        mx_post_answer(post, lease->request, g_steal_pointer(&lease->chunk));
    else
        answer(post, lease->request, lease->transfer.has_ended ? "stop" : NULL);
    g_clear_pointer(&lease->request, mx_message_free);
    if (lease->is_over || lease->transfer.has_ended)
        give_back(lease);
}

static void grant(mx_lease *lease, const mx_member *member, int64_t slot)
{
    lease->holder = g_strdup(member->id);
    lease->slot = slot;
    lease->silence = 0;
    lease->turn->run->worker = member->name;
    lease->turn->run->versions = member->versions;
    mx_schedule_taken(lease->turn);
}

/* NULL if the request is to be carried out. */
static const char *objection_to(mx_lease *lease, const json_t *head, const mx_member *sender)
{
    bool is_take = mx_wire_is(head, "kind", "take");
    if (!lease || lease->is_over)
        return "stop";
    /* Its next beat will show whether it is of this daemon's version. */
    if (!lease->holder && !sender)
        return "wait";
    if (!lease->holder && is_take)
        grant(lease, sender, mx_wire_integer(head, "slot"));
    if (!lease->holder || !mx_wire_is(head, "worker", lease->holder) ||
        mx_wire_integer(head, "slot") != lease->slot)
        return "stop";
    if (is_take && lease->is_stopping) {
        end(lease);
        return "stop";
    }
    return lease->request ? "wait" : NULL;
}

void mx_leases_serve(mx_leases *leases, mx_message *request, const mx_member *sender)
{
    mx_lease *lease = g_hash_table_lookup(leases->by_id, mx_wire_text(request->head, "lease"));
    const char *objection = objection_to(lease, request->head, sender);
    if (objection) {
        answer(leases->post, request, objection);
        mx_message_free(request);
        return;
    }
    lease->request = request;
    lease->work = (mx_work){
        .run = transfer, .done = transferred, .context = lease, .user = lease->turn->user};
    mx_lane_push(leases->lane, &lease->work);
}

json_t *mx_leases_renew(mx_leases *leases, const json_t *beat)
{
    json_t *unwanted = json_array();
    const json_t *named = json_object_get(beat, "leases");
    for (size_t i = 0; i < json_array_size(named); i++) {
        const char *id = json_string_value(json_array_get(named, i));
        mx_lease *lease = id ? g_hash_table_lookup(leases->by_id, id) : NULL;
        if (!lease || lease->is_over || lease->is_stopping)
            json_array_append_new(unwanted, json_string(id));
        else if (lease->holder && mx_wire_is(beat, "worker", lease->holder))
            lease->silence = 0;
    }
    return unwanted;
}

static mx_lease *next_of(GHashTableIter *all)
{
    void *lease = NULL;
    return g_hash_table_iter_next(all, NULL, &lease) ? lease : NULL;
}

void mx_leases_take_back(mx_leases *leases, const char *worker)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, leases->by_id);
    for (mx_lease *lease; (lease = next_of(&all));) {
        if (g_strcmp0(lease->holder, worker) == 0)
            end(lease);
    }
}

void mx_leases_age(mx_leases *leases, int64_t milliseconds, int64_t patience)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, leases->by_id);
    for (mx_lease *lease; (lease = next_of(&all));) {
        lease->silence += milliseconds;
        lease->stopping_for += lease->is_stopping ? milliseconds : 0;
        lease->is_lost = lease->holder && !lease->is_stopping && lease->silence >= patience;
        if (lease->is_lost || lease->stopping_for >= STOP_MILLISECONDS ||
            (!lease->holder && lease->silence >= MX_OFFER_MILLISECONDS))
            end(lease);
    }
}

void mx_leases_excuse(mx_leases *leases)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, leases->by_id);
    for (mx_lease *lease; (lease = next_of(&all));) {
        lease->silence = 0;
        if (!lease->holder || lease->is_stopping)
            end(lease);
    }
}

GHashTable *mx_leases_count(const mx_leases *leases)
{
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter all;
    g_hash_table_iter_init(&all, leases->by_id);
    for (mx_lease *lease; (lease = next_of(&all));) {
        if (!lease->holder || lease->turn->is_trying)
            continue;
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, lease->holder));
        g_hash_table_insert(counts, lease->holder, GUINT_TO_POINTER(count + 1));
    }
    return counts;
}

mx_leases *mx_leases_new(uv_loop_t *loop, mx_post *post, mx_lane *lane, mx_metrics *metrics)
{
    mx_leases *leases = g_new(mx_leases, 1);
    *leases = (mx_leases){.by_id = g_hash_table_new(g_str_hash, g_str_equal),
                          .post = post,
                          .lane = lane,
                          .metrics = metrics};
    uv_idle_init(loop, &leases->soon);
    leases->soon.data = leases;
    return leases;
}

static void release(uv_handle_t *soon)
{
    g_free(soon->data);
}

void mx_leases_free(mx_leases *leases)
{
    if (!leases)
        return;
    g_hash_table_destroy(leases->by_id);
    uv_close((uv_handle_t *)&leases->soon, release);
}
