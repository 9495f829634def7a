#include "server/cluster/post.h"

#include "proto/problem.h"
#include "proto/wire.h"
#include "server/cluster/protocol.h"
#include "server/cluster/queue.h"
#include "server/log.h"

typedef struct {
    char *subject; /* NULL for an offer */
    bool is_try;
    GString *message; /* NULL only asks for the queue to be made */
} letter;

struct mx_post {
    mx_link_listener listener;
    mx_link *link;
    mx_queue *queue;
    /* Apart, because an offer waits for the broker's word and an answer must not. */
    GThreadPool *offers, *answers;
    GAsyncQueue *requests;
    uv_async_t wake;
    gint queue_epoch; /* the link's, when the queue was last known to be there; or 0 */
    gint is_closing;
    bool was_ready, has_ended;
    char *complaint; /* the last that the thread for offers has logged */
};

static void wake_loop(void *post)
{
    uv_async_send(&((mx_post *)post)->wake);
}

static void bring_to_loop(mx_message *request, void *context)
{
    mx_post *post = context;
    g_async_queue_push(post->requests, request);
    wake_loop(post);
}

bool mx_post_is_ready(mx_post *post)
{
    return mx_link_is_up(post->link) &&
           g_atomic_int_get(&post->queue_epoch) == mx_link_epoch(post->link);
}

static void deliver(uv_async_t *wake)
{
    mx_post *post = wake->data;
    if (post->was_ready != mx_post_is_ready(post)) {
        post->was_ready = !post->was_ready;
        post->listener.changed(post->listener.context);
    }
    for (int count = g_async_queue_length(post->requests); count > 0; count--)
        post->listener.heard(g_async_queue_pop(post->requests), post->listener.context);
}

static void letter_free(letter *sent)
{
    if (sent->message)
        g_string_free(sent->message, TRUE);
    g_free(sent->subject);
    g_free(sent);
}

static json_t *create_queue(mx_post *post)
{
    int epoch = mx_link_epoch(post->link);
    json_t *problem = mx_queue_create(post->queue);
    if (!problem)
        g_atomic_int_set(&post->queue_epoch, epoch);
    wake_loop(post);
    return problem;
}

static void complain(mx_post *post, const json_t *problem)
{
    const char *detail = mx_wire_text(problem, "detail");
    if (problem && g_strcmp0(detail, post->complaint) != 0)
        mx_log("broker", json_pack("{s:s}", "error", detail));
    g_free(post->complaint);
    post->complaint = g_strdup(detail);
}

static void send_offer(void *item, void *context)
{
    mx_post *post = context;
    letter *offer = item;
    json_auto_t *problem = NULL;
    bool is_wanted = mx_link_is_up(post->link) && !g_atomic_int_get(&post->is_closing);
    if (is_wanted && !offer->message && !mx_post_is_ready(post))
        problem = create_queue(post);
    else if (is_wanted && offer->message && mx_post_is_ready(post))
        problem = mx_queue_push(post->queue, offer->is_try, offer->message);
    if (problem) {
        g_atomic_int_set(&post->queue_epoch, 0);
        wake_loop(post);
    }
    complain(post, problem);
    letter_free(offer);
}

static void send_answer(void *item, void *context)
{
    letter *answer = item;
    mx_link_tell(((mx_post *)context)->link, answer->subject, answer->message);
    letter_free(answer);
}

static void hand_to(GThreadPool *thread, letter sent)
{
    g_thread_pool_push(thread, g_memdup2(&sent, sizeof sent), NULL);
}

void mx_post_mend(mx_post *post)
{
    json_auto_t *problem = post->has_ended ? NULL : mx_link_check(post->link);
    if (problem) {
        post->has_ended = true;
        mx_log("broker", json_pack("{s:s}", "error", mx_wire_text(problem, "detail")));
    }
    if (!mx_post_is_ready(post) && g_thread_pool_unprocessed(post->offers) == 0)
        hand_to(post->offers, (letter){0});
}

void mx_post_offer(mx_post *post, bool is_try, json_t *offer)
{
    hand_to(post->offers, (letter){.is_try = is_try, .message = mx_message_write(offer, "", 0)});
}

void mx_post_tell(mx_post *post, const char *worker, json_t *head)
{
    g_autofree char *address = g_strconcat(MX_CLUSTER_WORKER, worker, NULL);
    hand_to(post->answers, (letter){mx_link_subject(post->link, address),
                                    .message = mx_message_write(head, "", 0)});
}

void mx_post_answer(mx_post *post, const mx_message *request, GString *answer)
{
    hand_to(post->answers,
            (letter){g_strdup(natsMsg_GetReply(request->source)), .message = answer});
}

size_t mx_post_chunk_bytes(mx_post *post)
{
    return mx_link_chunk_bytes(post->link);
}

static json_t *take_cluster(mx_post *post, const char *name)
{
    g_autoptr(GString) hello = mx_message_write(json_pack("{s:s}", "kind", "hello"), "", 0);
    g_autoptr(mx_message) rival = mx_link_ask(post->link, hello);
    if (rival)
        return mx_problem_new(500,
                              "the cluster '%s' on this broker already has a daemon; give this one "
                              "and its workers another --cluster",
                              name);
    return create_queue(post);
}

json_t *mx_post_open(uv_loop_t *loop, const mx_settings *settings, const mx_link_listener *listener,
                     mx_post **post)
{
    mx_post *self = *post = g_new0(mx_post, 1);
    self->listener = *listener;
    self->requests = g_async_queue_new_full((GDestroyNotify)mx_message_free);
    self->offers = g_thread_pool_new(send_offer, self, 1, TRUE, NULL);
    self->answers = g_thread_pool_new(send_answer, self, 1, TRUE, NULL);
    uv_async_init(loop, &self->wake, deliver);
    self->wake.data = self;
    json_t *problem =
        mx_link_open(settings, &(mx_link_listener){bring_to_loop, wake_loop, self}, &self->link);
    if (problem)
        return problem;
    self->queue = mx_queue_new(self->link, settings->cluster);
    if (mx_link_is_up(self->link))
        problem = take_cluster(self, settings->cluster);
    return problem ? problem : mx_link_listen(self->link, MX_CLUSTER_DAEMON);
}

static void release(uv_handle_t *wake)
{
    g_free(wake->data);
}

void mx_post_close(mx_post *post)
{
    if (!post)
        return;
    g_atomic_int_set(&post->is_closing, true);
    g_thread_pool_free(post->offers, FALSE, TRUE);
    g_thread_pool_free(post->answers, FALSE, TRUE);
    mx_queue_free(post->queue);
    mx_link_close(post->link);
    g_async_queue_unref(post->requests);
    g_free(post->complaint);
    uv_close((uv_handle_t *)&post->wake, release);
}
