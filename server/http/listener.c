#include "server/http/listener.h"

#include "proto/problem.h"

#include <errno.h>
#include <netdb.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Returns a socket, or -1 with errno set. */
static int listen_on(const struct addrinfo *place)
{
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return -1;
    int yes = 1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(listener, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        close(listener);
        return -1;
    }
    return listener;
}

static char *url_of(int listener, const char *host)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    return g_strdup_printf("http://%s:%s", host, port);
}

json_t *mx_listener_open(const char *address, int *listener, char **url)
{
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
    *listener = listen_on(places);
    code = errno;
    freeaddrinfo(places);
    if (*listener < 0)
        return mx_problem_new(500, "cannot listen on %s: %s", address, g_strerror(code));
    *url = url_of(*listener, host);
    return NULL;
}
