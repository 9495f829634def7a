#include "engine/solver/dialogue.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void mx_dialogue_init(mx_dialogue *dialogue, int socket)
{
    *dialogue = (mx_dialogue){.socket = socket,
                              .unsent = g_string_new(""),
                              .unread = g_string_new(""),
                              .tokens = g_ptr_array_new_with_free_func(g_free)};
}

void mx_dialogue_clear(mx_dialogue *dialogue)
{
    if (dialogue->socket >= 0)
        close(dialogue->socket);
    g_string_free(dialogue->unsent, TRUE);
    g_string_free(dialogue->unread, TRUE);
    g_ptr_array_unref(dialogue->tokens);
    mx_list_clear(&dialogue->ends);
}

static bool receive(mx_dialogue *dialogue)
{
    char buffer[1 << 16];
    ssize_t count = TEMP_FAILURE_RETRY(read(dialogue->socket, buffer, sizeof buffer));
    if (count > 0)
        g_string_append_len(dialogue->unread, buffer, count);
    return count > 0;
}

/* It reads meanwhile, since a solver that is full of complaints takes no more commands. */
static void send_all(mx_dialogue *dialogue)
{
    struct iovec rest = {dialogue->unsent->str, dialogue->unsent->len};
    while (rest.iov_len) {
        ssize_t count =
            sendmsg(dialogue->socket, &(struct msghdr){.msg_iov = &rest, .msg_iovlen = 1},
                    MSG_DONTWAIT | MSG_NOSIGNAL);
        struct pollfd ready = {dialogue->socket, POLLIN | POLLOUT, 0};
        if (count >= 0)
            rest = (struct iovec){(char *)rest.iov_base + count, rest.iov_len - (size_t)count};
        else if (errno != EAGAIN ||
                 (poll(&ready, 1, -1) > 0 && (ready.revents & POLLIN) && !receive(dialogue)))
            break;
    }
    g_string_truncate(dialogue->unsent, 0);
}

static int peek(mx_dialogue *dialogue)
{
    if (dialogue->position == dialogue->unread->len) {
        g_string_truncate(dialogue->unread, 0);
        dialogue->position = 0;
        if (!receive(dialogue))
            return EOF;
    }
    return (unsigned char)dialogue->unread->str[dialogue->position];
}

/* Moves bytes to `text` up to one of `stops`, which stays unread. False at the end. */
static bool take_until(mx_dialogue *dialogue, const char *stops, GString *text)
{
    int byte = 0;
    for (; (byte = peek(dialogue)) != EOF && !(byte && strchr(stops, byte)); dialogue->position++)
        g_string_append_c(text, (char)byte);
    return byte != EOF;
}

/* Of a string or a symbol in bars. In a string, two quotes stand for one. */
static bool take_quoted(mx_dialogue *dialogue, char quote, GString *text)
{
    for (;;) {
        dialogue->position++;
        if (!take_until(dialogue, (char[]){quote, '\0'}, text))
            return false;
        dialogue->position++;
        if (quote != '"' || peek(dialogue) != '"')
            return true;
        g_string_append_c(text, quote);
    }
}

static void add_token(mx_dialogue *dialogue, const char *text)
{
    g_ptr_array_add(dialogue->tokens, g_strdup(text));
    mx_list_push(&dialogue->ends, dialogue->tokens->len);
}

static bool read_reply(mx_dialogue *dialogue)
{
    g_auto(mx_list) open = {0};
    g_autoptr(GString) text = g_string_new("");
    g_ptr_array_set_size(dialogue->tokens, 0);
    dialogue->ends.count = 0;
    while (open.count || !dialogue->tokens->len) {
        int byte = peek(dialogue);
        g_string_truncate(text, 0);
        if (byte == '(') {
            mx_list_push(&open, dialogue->tokens->len);
            add_token(dialogue, "(");
            dialogue->position++;
        } else if (byte == ')' || g_ascii_isspace(byte)) {
            if (byte == ')' && open.count)
                dialogue->ends.items[mx_list_pop(&open)] = dialogue->tokens->len;
            dialogue->position++;
        } else if (byte == ';') {
            take_until(dialogue, "\n", text);
        } else if (byte == '"' || byte == '|' ? take_quoted(dialogue, (char)byte, text)
                                              : take_until(dialogue, " \t\r\n();\"|", text)) {
            add_token(dialogue, text->str);
        } else {
            g_ptr_array_set_size(dialogue->tokens, 0);
            return false;
        }
    }
    return true;
}

bool mx_dialogue_listen(mx_dialogue *dialogue)
{
    send_all(dialogue);
    while (read_reply(dialogue))
        if (!g_str_equal(mx_reply_text(dialogue, 0), "success"))
            return true;
    return false;
}

const char *mx_reply_text(const mx_dialogue *dialogue, uint32_t at)
{
    return at < dialogue->tokens->len ? dialogue->tokens->pdata[at] : "";
}

uint32_t mx_reply_item(const mx_dialogue *dialogue, uint32_t list, uint32_t index)
{
    if (list >= dialogue->tokens->len)
        return MX_NO_ITEM;
    uint32_t at = list + 1, end = dialogue->ends.items[list];
    for (; at < end && index > 0; index--)
        at = dialogue->ends.items[at];
    return at < end ? at : MX_NO_ITEM;
}

bool mx_reply_starts(const mx_dialogue *dialogue, uint32_t list, const char *word)
{
    return g_str_equal(mx_reply_text(dialogue, mx_reply_item(dialogue, list, 0)), word);
}
