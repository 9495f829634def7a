#include "server/api/web.h"

#include "proto/problem.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "        \
    "font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; "                    \
    "form-action 'none'; frame-ancestors 'none'"

static const char *media_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ico", "image/vnd.microsoft.icon"},
        {".woff2", "font/woff2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    }
    return "application/octet-stream";
}

void mx_web_get(mx_request *request)
{
    /* The route lets no slash into a name. */
    const char *name = request->file ? request->file : "index.html";
    g_autofree char *path = g_build_filename(request->services->shared_files, "web", name, NULL);
    int file = name[0] == '.' ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    if (file < 0 || fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        if (file >= 0)
            close(file);
        mx_request_refuse(request, mx_problem_new(404, "the web IDE has no file '%.64s'", name));
        return;
    }

    /* A package can give every version of a file the same modification time, but not this one. */
    g_autofree char *tag = g_strdup_printf("\"%jx-%jx-%lx\"", (uintmax_t)facts.st_size,
                                           (uintmax_t)facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec);
    mx_exchange *exchange = request->exchange;
    mx_exchange_add_header(exchange, "ETag", tag);
    mx_exchange_add_header(exchange, "Cache-Control", "no-cache");
    mx_exchange_add_header(exchange, "Content-Security-Policy", POLICY);
    mx_exchange_add_header(exchange, "Referrer-Policy", "no-referrer");
    const char *known = mx_exchange_header(exchange, "If-None-Match");
    mx_exchange_reply_file(exchange, known && strstr(known, tag) ? 304 : 200, media_type_of(name),
                           file);
}
