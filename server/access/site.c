#include "server/access/site.h"

#include "proto/problem.h"

#include <arpa/inet.h>
#include <string.h>

struct mx_site {
    bool is_loopback;
    GUri *own, *outer; /* the second is the public URL, or NULL */
    char *base;
    GPtrArray *listed; /* of GUri */
};

/* NULL unless it is a plain http or https URL. */
static GUri *parse(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    bool is_plain =
        uri && g_uri_get_host(uri) && *g_uri_get_host(uri) &&
        g_strv_contains((const char *[]){"http", "https", NULL}, g_uri_get_scheme(uri)) &&
        !g_uri_get_userinfo(uri) && !g_uri_get_query(uri) && !g_uri_get_fragment(uri);
    return is_plain ? g_steal_pointer(&uri) : NULL;
}

static bool same_host(GUri *left, GUri *right)
{
    return left && right && g_ascii_strcasecmp(g_uri_get_host(left), g_uri_get_host(right)) == 0;
}

static gboolean same_origin(const void *left, const void *right)
{
    GUri *one = (GUri *)left, *other = (GUri *)right;
    return same_host(one, other) && g_uri_get_port(one) == g_uri_get_port(other) &&
           g_str_equal(g_uri_get_scheme(one), g_uri_get_scheme(other));
}

static bool names_loopback(const char *host)
{
    struct in_addr four;
    struct in6_addr six;
    return g_ascii_strcasecmp(host, "localhost") == 0 ||
           (inet_pton(AF_INET, host, &four) == 1 && ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET) ||
           (inet_pton(AF_INET6, host, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six));
}

static json_t *list_origins(mx_site *site, const char *text)
{
    g_auto(GStrv) origins = g_strsplit_set(text ? text : "", MX_SETTINGS_LIST_SEPARATORS, -1);
    for (char **origin = origins; *origin; origin++) {
        g_autoptr(GUri) uri = parse(*origin);
        if (uri && strlen(g_uri_get_path(uri)) <= 1)
            g_ptr_array_add(site->listed, g_steal_pointer(&uri));
        else if (**origin)
            return mx_problem_new(
                400, "allow-origin takes origins such as https://example.org, not '%s'", *origin);
    }
    return NULL;
}

json_t *mx_site_new(const mx_settings *settings, const char *url, bool is_loopback, mx_site **site)
{
    const char *outer = settings->public_url;
    mx_site *made = g_new(mx_site, 1);
    *made = (mx_site){.is_loopback = is_loopback,
                      .own = g_uri_parse(url, G_URI_FLAGS_PARSE_RELAXED, NULL),
                      .outer = outer ? parse(outer) : NULL,
                      .base = outer ? g_strndup(outer, strlen(outer) - g_str_has_suffix(outer, "/"))
                                    : g_strdup(""),
                      .listed = g_ptr_array_new_with_free_func((GDestroyNotify)g_uri_unref)};
    json_t *problem = NULL;
    if (!made->own)
        problem = mx_problem_new(400, "listen gives the address %s, which is not a URL", url);
    else if (outer && !made->outer)
        problem = mx_problem_new(
            400, "public-url takes a URL such as https://example.org/moxid, not '%s'", outer);
    else
        problem = list_origins(made, settings->allow_origin);
    if (problem)
        mx_site_free(made);
    else
        *site = made;
    return problem;
}

void mx_site_free(mx_site *site)
{
    if (!site)
        return;
    g_clear_pointer(&site->own, g_uri_unref);
    g_clear_pointer(&site->outer, g_uri_unref);
    g_free(site->base);
    g_ptr_array_unref(site->listed);
    g_free(site);
}

json_t *mx_site_admit(const mx_site *site, const char *host, const char *origin, bool *is_listed)
{
    g_autofree char *url = g_strconcat(g_uri_get_scheme(site->own), "://", host, NULL);
    g_autoptr(GUri) asked = parse(url);
    /* The port may be any, as through a tunnel. */
    if (host && site->is_loopback && !same_host(asked, site->own) &&
        !same_host(asked, site->outer) && !(asked && names_loopback(g_uri_get_host(asked))))
        return mx_problem_new(
            403, "this daemon does not serve the host '%.200s'; behind a proxy, set public-url",
            host);

    g_autoptr(GUri) page = origin ? parse(origin) : NULL;
    *is_listed = page && g_ptr_array_find_with_equal_func(site->listed, page, same_origin, NULL);
    if (!origin || *is_listed || same_origin(page, asked) || same_origin(page, site->outer))
        return NULL;
    return mx_problem_new(
        403, "pages from '%.200s' may not use this daemon; see allow-origin and public-url",
        origin);
}

const char *mx_site_base(const mx_site *site)
{
    return site->base;
}
