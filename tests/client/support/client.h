/* What the tests of moxi share. */
#ifndef MX_TESTS_CLIENT_SUPPORT_CLIENT_H
#define MX_TESTS_CLIENT_SUPPORT_CLIENT_H

#include "tests/api/support/server.h"

/* As MX_SUITE, and moxi sees nothing of the user's own daemon, token or journals. A test may start
 * a daemon, which must then stop cleanly. */
#define MX_CLIENT_SUITE(name)                                                                      \
    TestSuite(name, .init = mx_client_set_up, .fini = mx_server_tear_down,                         \
              .timeout = MX_TEST_SECONDS)
void mx_client_set_up(void);

/* Starts the test's daemon, and names it in MOXI_SERVER. */
void mx_client_use_daemon(void);

#define MX_MOXI_RUN(...) MX_RUN(MX_MOXI, __VA_ARGS__)
#define MX_MOXI_START(errors, ...) mx_program_start(MX_WORDS(MX_MOXI, __VA_ARGS__), NULL, errors)

/* Writes a file, and the folders above it. */
void mx_client_write(const char *path, const char *text);

/* The master side of a new terminal; ptsname gives the other. */
int mx_client_terminal(void);

/* Asserts that a regular expression, in which ^ and $ hold at each line, matches. */
#define MX_ASSERT_MATCH(text, pattern)                                                             \
    cr_assert(g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0), "no /%s/ in:\n%s",        \
              pattern, text)

#endif
