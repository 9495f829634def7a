#include "server/cluster/queue.h"

#include "proto/problem.h"

#define NANOSECONDS_PER_MILLISECOND 1000000L
#define PULL_MILLISECONDS 1000
#define RETRY_MICROSECONDS 100000
#define ACKNOWLEDGE_MILLISECONDS 2000
#define MOST_SLOTS 100000

static const char *const lines[] = {[false] = "jobs", [true] = "tries"};

struct mx_queue {
    mx_link *link;
    const char *name;
    jsCtx *jetstream;
    char *subjects[G_N_ELEMENTS(lines)];
    natsSubscription *subscription;
};

mx_queue *mx_queue_new(mx_link *link, const char *cluster)
{
    mx_queue *queue = g_new(mx_queue, 1);
    *queue = (mx_queue){.link = link, .name = cluster};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *address = g_strconcat("queue.", lines[i], NULL);
        queue->subjects[i] = mx_link_subject(link, address);
    }
    natsConnection_JetStream(&queue->jetstream, mx_link_connection(link), NULL);
    return queue;
}

void mx_queue_free(mx_queue *queue)
{
    if (!queue)
        return;
    natsSubscription_Destroy(queue->subscription);
    jsCtx_Destroy(queue->jetstream);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_free(queue->subjects[i]);
    g_free(queue);
}

static json_t *problem_of(natsStatus status)
{
    if (status == NATS_OK)
        return NULL;
    return mx_problem_new(500, "cannot use the broker's work queue: %s",
                          status == NATS_NO_RESPONDERS
                              ? "it has none; nats-server needs JetStream (-js)"
                              : mx_link_cause(status));
}

json_t *mx_queue_create(mx_queue *queue)
{
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = queue->name;
    stream.Subjects = (const char **)queue->subjects;
    stream.SubjectsLen = G_N_ELEMENTS(lines);
    stream.Retention = js_WorkQueuePolicy;
    stream.Storage = js_MemoryStorage;
    stream.MaxAge = MX_OFFER_MILLISECONDS * NANOSECONDS_PER_MILLISECOND;
    natsStatus status = js_AddStream(NULL, queue->jetstream, &stream, NULL, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(lines) && status == NATS_OK; i++) {
        jsConsumerConfig consumer;
        jsConsumerConfig_Init(&consumer);
        consumer.Durable = lines[i];
        consumer.FilterSubject = queue->subjects[i];
        consumer.AckPolicy = js_AckExplicit;
        consumer.AckWait = ACKNOWLEDGE_MILLISECONDS * NANOSECONDS_PER_MILLISECOND;
        consumer.MaxWaiting = consumer.MaxAckPending = MOST_SLOTS;
        status = js_AddConsumer(NULL, queue->jetstream, queue->name, &consumer, NULL, NULL);
    }
    return problem_of(status);
}

json_t *mx_queue_push(mx_queue *queue, bool is_try, const GString *offer)
{
    return problem_of(js_Publish(NULL, queue->jetstream, queue->subjects[is_try], offer->str,
                                 (int)offer->len, NULL, NULL));
}

/* Bound by name, it neither makes the consumer nor deletes it, and outlives a broker's restart. */
static natsStatus subscribe(mx_queue *queue, bool is_try)
{
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = queue->name;
    options.Consumer = lines[is_try];
    return js_PullSubscribe(&queue->subscription, queue->jetstream, queue->subjects[is_try],
                            lines[is_try], NULL, &options, NULL);
}

mx_message *mx_queue_pull(mx_queue *queue, bool is_try)
{
    natsStatus status = !mx_link_is_up(queue->link) ? NATS_CONNECTION_DISCONNECTED
                        : queue->subscription       ? NATS_OK
                                                    : subscribe(queue, is_try);
    natsMsgList list = {0};
    if (status == NATS_OK)
        status = natsSubscription_Fetch(&list, queue->subscription, 1, PULL_MILLISECONDS, NULL);
    if (status != NATS_OK && status != NATS_TIMEOUT)
        g_usleep(RETRY_MICROSECONDS);
    mx_message *offer = list.Count > 0 ? mx_message_read(g_steal_pointer(&list.Msgs[0])) : NULL;
    natsMsgList_Destroy(&list);
    return offer;
}
