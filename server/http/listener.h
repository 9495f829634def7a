/* The listening socket. */
#ifndef MX_SERVER_HTTP_LISTENER_H
#define MX_SERVER_HTTP_LISTENER_H

#include <jansson.h>
#include <stdbool.h>

/* The caller closes the socket, and releases the URL with g_free. */
typedef struct {
    int socket;
    char *url;
    bool is_loopback;
} mx_listener;

typedef struct {
    const char *address; /* HOST:PORT or [IPV6]:PORT; port 0 takes any free one */
    const char *scheme;
    int idle_seconds;   /* after about this long, the kernel gives up on a silent machine */
    bool loopback_only; /* any other address is a 403 */
} mx_listener_setup;

/* Returns NULL or a new problem. */
json_t *mx_listener_open(const mx_listener_setup *setup, mx_listener *listener);

#endif
