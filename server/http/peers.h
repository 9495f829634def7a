/* What connections may cost. Refusing newcomers at a limit would let one client lock out all
 * others, so whoever holds the most of what has run out loses a connection instead. A client is a
 * user, or an address until it has shown a token. */
#ifndef MX_SERVER_HTTP_PEERS_H
#define MX_SERVER_HTTP_PEERS_H

#include <stddef.h>
#include <sys/socket.h>

typedef struct mx_peers mx_peers;
typedef struct mx_peer mx_peer;

mx_peers *mx_peers_new(unsigned most_connections, size_t most_bytes);
/* Every peer must have been removed. */
void mx_peers_free(mx_peers *peers);
unsigned mx_peers_count(const mx_peers *peers);

/* Borrows `socket`, which stays open until the peer is removed. */
mx_peer *mx_peers_add(mx_peers *peers, int socket, const struct sockaddr *address);
void mx_peer_remove(mx_peer *peer);
const char *mx_peer_address(const mx_peer *peer);

/* A request's headers have come; its reply has gone. */
void mx_peer_begin(mx_peer *peer);
void mx_peer_end(mx_peer *peer);
/* From now on the connection counts as this user's. */
void mx_peer_claim(mx_peer *peer, const char *user);
/* This much memory waits for the client to read it, until the end of the request. */
void mx_peer_hold(mx_peer *peer, size_t bytes);

/* Shuts the socket down, so that whoever serves it sees a hang-up. */
void mx_peer_cut(mx_peer *peer);

#endif
