/* The listening socket. */
#ifndef MX_SERVER_HTTP_LISTENER_H
#define MX_SERVER_HTTP_LISTENER_H

#include <jansson.h>

/* Listens on HOST:PORT or [IPV6]:PORT; port 0 takes any free one. Returns a new problem, or NULL
 * with a socket and its URL, which the caller closes and releases with g_free. */
json_t *mx_listener_open(const char *address, int *listener, char **url);

#endif
