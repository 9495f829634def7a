#include "server/http/listener.h"

#include "proto/problem.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* A laptop that sleeps never closes its streams. Accepted sockets inherit these options. */
static bool expect_vanishing(int listener, int idle_seconds)
{
    enum { LONGEST_PAUSE = 32767 };
    int yes = 1, pause = CLAMP(idle_seconds / 3, 1, LONGEST_PAUSE),
        milliseconds = idle_seconds * 1000;
    return setsockopt(listener, SOL_SOCKET, SO_KEEPALIVE, &yes, sizeof yes) == 0 &&
           setsockopt(listener, IPPROTO_TCP, TCP_KEEPIDLE, &pause, sizeof pause) == 0 &&
           setsockopt(listener, IPPROTO_TCP, TCP_KEEPINTVL, &pause, sizeof pause) == 0 &&
           setsockopt(listener, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds,
                      sizeof milliseconds) == 0;
}

static bool is_loopback(const struct addrinfo *place)
{
    if (place->ai_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)place->ai_addr)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)place->ai_addr)->sin_addr.s_addr) >> 24 ==
           IN_LOOPBACKNET;
}

/* Returns a socket, or -1 with errno set. */
static int listen_on(const struct addrinfo *place, int idle_seconds)
{
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return -1;
    int yes = 1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        !expect_vanishing(listener, idle_seconds) ||
        bind(listener, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        close(listener);
        return -1;
    }
    return listener;
}

static char *url_of(int listener, const char *scheme, const char *host)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    return g_strdup_printf("%s://%s:%s", scheme, host, port);
}

json_t *mx_listener_open(const mx_listener_setup *setup, mx_listener *listener)
{
    const char *address = setup->address;
    const char *colon = strrchr(address, ':');
    if (!colon || colon == address ||
        !g_ascii_string_to_unsigned(colon + 1, 10, 0, UINT16_MAX, NULL, NULL))
        return mx_problem_of_option("listen", "--listen takes HOST:PORT, not '%s'", address);
    g_autofree char *host = g_strndup(address, (size_t)(colon - address));
    bool bracketed = host[0] == '[' && g_str_has_suffix(host, "]");
    g_autofree char *name = bracketed ? g_strndup(host + 1, strlen(host) - 2) : g_strdup(host);

    struct addrinfo *places = NULL;
    int code =
        getaddrinfo(name, colon + 1, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (code != 0)
        return mx_problem_new(500, "cannot listen on %s: %s", address, gai_strerror(code));
    listener->is_loopback = is_loopback(places);
    if (setup->loopback_only && !listener->is_loopback) {
        freeaddrinfo(places);
        return mx_problem_new(403, "%s is not a loopback address", address);
    }
    listener->socket = listen_on(places, setup->idle_seconds);
    code = errno;
    freeaddrinfo(places);
    if (listener->socket < 0)
        return mx_problem_new(500, "cannot listen on %s: %s", address, g_strerror(code));
    listener->url = url_of(listener->socket, setup->scheme, host);
    return NULL;
}
