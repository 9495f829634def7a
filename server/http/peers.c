#include "server/http/peers.h"

#include <glib.h>
#include <netdb.h>
#include <stdbool.h>

/* A connection that is younger than this may not have had its turn to be read. */
#define GRACE_MICROSECONDS G_USEC_PER_SEC

typedef struct {
    char *name;
    GQueue idle, busy; /* oldest first; an idle connection may be sending headers */
    size_t bytes;
} client;

struct mx_peers {
    GHashTable *clients; /* by name */
    unsigned count, most_connections;
    size_t bytes, most_bytes;
};

struct mx_peer {
    mx_peers *peers;
    client *client; /* NULL once it is cut */
    int socket;
    char *address;
    bool is_busy;
    size_t bytes;
    gint64 since;
    GList link;
};

static GQueue *queue_of(const mx_peer *peer)
{
    return peer->is_busy ? &peer->client->busy : &peer->client->idle;
}

static void join(mx_peer *peer, const char *name)
{
    peer->client = g_hash_table_lookup(peer->peers->clients, name);
    if (!peer->client) {
        peer->client = g_new0(client, 1);
        peer->client->name = g_strdup(name);
        g_hash_table_insert(peer->peers->clients, peer->client->name, peer->client);
    }
    peer->since = g_get_monotonic_time();
    g_queue_push_tail_link(queue_of(peer), &peer->link);
    peer->peers->count++;
}

static void set_bytes(mx_peer *peer, size_t bytes)
{
    peer->client->bytes += bytes - peer->bytes;
    peer->peers->bytes += bytes - peer->bytes;
    peer->bytes = bytes;
}

static size_t connections_of(const client *holder)
{
    return (size_t)holder->idle.length + holder->busy.length;
}

static void leave(mx_peer *peer)
{
    if (!peer->client)
        return;
    set_bytes(peer, 0);
    g_queue_unlink(queue_of(peer), &peer->link);
    peer->peers->count--;
    if (connections_of(peer->client) == 0)
        g_hash_table_remove(peer->peers->clients, peer->client->name);
    peer->client = NULL;
}

void mx_peer_cut(mx_peer *peer)
{
    shutdown(peer->socket, SHUT_RDWR);
    leave(peer);
}

/* The client with the most connections, or the most bytes, not counting those of `spared`. */
static client *largest_client(const mx_peer *spared, bool by_bytes)
{
    client *largest = NULL;
    size_t most = 0;
    GHashTableIter next;
    g_hash_table_iter_init(&next, spared->peers->clients);
    for (void *value = NULL; g_hash_table_iter_next(&next, NULL, &value);) {
        client *holder = value;
        size_t amount = by_bytes ? holder->bytes : connections_of(holder);
        if (holder == spared->client)
            amount -= by_bytes ? spared->bytes : 1;
        if (amount > most) {
            most = amount;
            largest = holder;
        }
    }
    return largest;
}

static mx_peer *least_useful(client *holder)
{
    mx_peer *idle = g_queue_peek_head(&holder->idle);
    mx_peer *busy = g_queue_peek_head(&holder->busy);
    return !busy || (idle && g_get_monotonic_time() - idle->since > GRACE_MICROSECONDS) ? idle
                                                                                        : busy;
}

mx_peer *mx_peers_add(mx_peers *peers, int socket, const struct sockaddr *address)
{
    char host[NI_MAXHOST] = "";
    getnameinfo(address,
                address->sa_family == AF_INET ? sizeof(struct sockaddr_in)
                                              : sizeof(struct sockaddr_in6),
                host, sizeof host, NULL, 0, NI_NUMERICHOST);
    mx_peer *peer = g_new(mx_peer, 1);
    *peer =
        (mx_peer){.peers = peers, .socket = socket, .address = g_strdup(host), .link.data = peer};
    join(peer, peer->address);
    if (peers->count > peers->most_connections)
        mx_peer_cut(least_useful(largest_client(peer, false)));
    return peer;
}

void mx_peer_remove(mx_peer *peer)
{
    leave(peer);
    g_free(peer->address);
    g_free(peer);
}

const char *mx_peer_address(const mx_peer *peer)
{
    return peer->address;
}

static void set_busy(mx_peer *peer, bool is_busy)
{
    if (!peer->client)
        return;
    set_bytes(peer, 0);
    g_queue_unlink(queue_of(peer), &peer->link);
    peer->is_busy = is_busy;
    peer->since = g_get_monotonic_time();
    g_queue_push_tail_link(queue_of(peer), &peer->link);
}

void mx_peer_begin(mx_peer *peer)
{
    set_busy(peer, true);
}

void mx_peer_end(mx_peer *peer)
{
    set_busy(peer, false);
}

void mx_peer_claim(mx_peer *peer, const char *user)
{
    if (!peer->client)
        return;
    g_autofree char *name = g_strconcat("user ", user, NULL);
    leave(peer);
    join(peer, name);
}

void mx_peer_hold(mx_peer *peer, size_t bytes)
{
    if (!peer->client)
        return;
    set_bytes(peer, bytes);
    for (client *holder;
         peer->peers->bytes > peer->peers->most_bytes && (holder = largest_client(peer, true));) {
        GList *link = holder->busy.head;
        while (link->data == peer || ((mx_peer *)link->data)->bytes == 0)
            link = link->next;
        mx_peer_cut(link->data);
    }
}

static void client_free(void *value)
{
    g_free(((client *)value)->name);
    g_free(value);
}

mx_peers *mx_peers_new(unsigned most_connections, size_t most_bytes)
{
    mx_peers *peers = g_new(mx_peers, 1);
    *peers =
        (mx_peers){.clients = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, client_free),
                   .most_connections = most_connections,
                   .most_bytes = most_bytes};
    return peers;
}

void mx_peers_free(mx_peers *peers)
{
    if (!peers)
        return;
    g_hash_table_destroy(peers->clients);
    g_free(peers);
}

unsigned mx_peers_count(const mx_peers *peers)
{
    return peers->count;
}
