/* Which Host and Origin headers are the daemon's own. A page from elsewhere can make a browser
 * post to loopback, and by rebinding its own name to loopback, read the reply. */
#ifndef MX_SERVER_ACCESS_SITE_H
#define MX_SERVER_ACCESS_SITE_H

#include "server/settings.h"

typedef struct mx_site mx_site;

/* `url` is where the daemon listens. Returns NULL and sets `*site`, or returns a new problem. */
json_t *mx_site_new(const mx_settings *settings, const char *url, bool is_loopback, mx_site **site);
void mx_site_free(mx_site *site);

/* Either header may be NULL. Returns NULL or a new 403. `*is_listed` says whether the origin is one
 * of `allow-origin`, which needs CORS headers. */
json_t *mx_site_admit(const mx_site *site, const char *host, const char *origin, bool *is_listed);

/* What goes before a path in a Location header: the public URL, or "". */
const char *mx_site_base(const mx_site *site);

#endif
