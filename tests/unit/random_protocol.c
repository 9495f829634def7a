#include "random_protocol.h"

/* If word `tested` is, or is not, `value`: word `written` becomes word `read` plus `added`. */
typedef struct {
    int tested, value, is_equal, written, read, added;
} action;

static int word_of(int state, int word)
{
    return (state >> (2 * word)) & 3;
}

static void work_out(random_protocol *protocol, const action *actions, int goal)
{
    for (int i = 0; i < PROTOCOL_ACTIONS; i++) {
        action own = actions[i];
        for (int state = 0; state < PROTOCOL_STATES; state++) {
            int change = word_of(state, own.written) ^ ((word_of(state, own.read) + own.added) & 3);
            bool fires = (word_of(state, own.tested) == own.value) == own.is_equal;
            protocol->after[i][state] = fires ? state ^ (change << (2 * own.written)) : -1;
        }
    }
    int queue[PROTOCOL_STATES] = {0}, visits[PROTOCOL_STATES] = {1}, count = 1;
    for (int at = 0; at < count; at++) {
        for (int i = 0; i < PROTOCOL_ACTIONS; i++) {
            int next = protocol->after[i][queue[at]];
            if (next >= 0 && !visits[next]) {
                visits[next] = visits[queue[at]] + 1;
                queue[count++] = next;
            }
        }
    }
    protocol->distance = visits[goal] - 1;
    protocol->reachable_count = count;
}

static void write_state(GString *out, const char *prefix, int state)
{
    for (int word = 0; word < PROTOCOL_WORDS; word++)
        g_string_append_printf(out, " (= %s%d (_ bv%d 2))", prefix, word, word_of(state, word));
}

/* Binds the words `t` to the outcome of a step from the words `s`, and `ok` to its guards. Leaves
 * its `let`s open. */
static void write_step(GString *out, const action *actions, const char *from, bool in_turn)
{
    g_string_append(out, "(let ((ok (or a0 a1 a2 a3 a4 a5 a6 a7 a8))");
    for (int word = 0; word < PROTOCOL_WORDS; word++)
        g_string_append_printf(out, " (t%d %s%d)", word, from, word);
    g_string_append(out, ")");
    const char *seen = in_turn ? "t" : from;
    for (int i = 0; i < PROTOCOL_ACTIONS; i++) {
        action own = actions[i];
        g_string_append_printf(out, "\n(let ((t%d (ite a%d (bvadd %s%d (_ bv%d 2)) t%d))",
                               own.written, i, seen, own.read, own.added, own.written);
        g_string_append_printf(out, " (ok (and ok (or (not a%d) (%s %s%d (_ bv%d 2)))", i,
                               own.is_equal ? "=" : "distinct", seen, own.tested, own.value);
        for (int other = 0; other < i && !in_turn; other++)
            g_string_append_printf(out, " (not (and a%d a%d))", i, other);
        g_string_append(out, ")))");
    }
}

static void write_task(GString *out, const action *actions, int goal, protocol_encoding encoding)
{
    bool is_backwards = encoding == BACKWARDS;
    g_string_append(out, "(define-system s :input (");
    for (int i = 0; i < PROTOCOL_ACTIONS; i++)
        g_string_append_printf(out, "(a%d Bool)", i);
    for (int word = 0; word < PROTOCOL_WORDS && is_backwards; word++)
        g_string_append_printf(out, "(y%d (_ BitVec 2))", word);
    g_string_append_printf(out, ") :output ((sound Bool)%s", is_backwards ? "(begun Bool)" : "");
    for (int word = 0; word < PROTOCOL_WORDS; word++)
        g_string_append_printf(out, "(x%d (_ BitVec 2))", word);
    g_string_append_printf(out, ") :init (and %s",
                           is_backwards ? "(not (or sound begun))" : "sound");
    write_state(out, "x", 0);
    g_string_append(out, ") :trans ");
    write_step(out, actions, is_backwards ? "y" : "x", encoding != ONE_AT_A_TIME);
    if (is_backwards) {
        g_string_append(out,
                        "(and begun' (= x0' y0) (= x1' y1) (= x2' y2) (= x3' y3) (= sound' (ite"
                        " begun (and sound ok (= x0 t0) (= x1 t1) (= x2 t2) (= x3 t3)) (and");
        write_state(out, "y", goal);
        g_string_append(out, "))))");
    } else {
        g_string_append(
            out, "(and (= x0' t0) (= x1' t1) (= x2' t2) (= x3' t3) (= sound' (and sound ok)))");
    }
    for (int i = 0; i <= PROTOCOL_ACTIONS; i++)
        g_string_append_c(out, ')');
    g_string_append(out, ")\n(check-system s :reachable (g (and sound");
    write_state(out, "x", is_backwards ? 0 : goal);
    g_string_append(out, ")) :query (q (g)))");
}

random_protocol *random_protocol_new(guint32 seed, protocol_encoding encoding)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    action actions[PROTOCOL_ACTIONS];
    for (action *own = actions; own < actions + PROTOCOL_ACTIONS; own++) {
        guint32 bits = g_rand_int(random);
        *own = (action){.tested = (int)bits & 3,
                        .value = (int)(bits >> 2) & 3,
                        .is_equal = (bits >> 4) & 3 && own > actions + 1,
                        .written = (int)(own - actions) & 3,
                        .read = (int)(bits >> 6) & 3,
                        .added = 1 + (int)((bits >> 8) % 3)};
    }
    int goal = g_rand_int_range(random, 1, PROTOCOL_STATES);
    random_protocol *protocol = g_new(random_protocol, 1);
    protocol->source = g_string_new("");
    work_out(protocol, actions, goal);
    write_task(protocol->source, actions, goal, encoding);
    return protocol;
}

void random_protocol_free(random_protocol *protocol)
{
    g_string_free(protocol->source, TRUE);
    g_free(protocol);
}
