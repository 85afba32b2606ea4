#include "server/sharing/tunnel/command_line.h"

#include "common/base/buf.h"
#include "common/base/str.h"
#include "common/base/vec.h"

static const char blanks[] = " \t\r\n";

/* Between double quotes, a backslash is special only before these. */
static bool is_escape(const char *at, char quote)
{
    return *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])));
}

/* Moves `*text` past the word. */
static bool read_word(const char **text, int port, struct buf *word, struct failure *failure)
{
    char quote = '\0';
    const char *at = *text;
    for (; *at && (quote || !strchr(blanks, *at)); at++) {
        if (strncmp(at, COMMAND_LINE_PORT, strlen(COMMAND_LINE_PORT)) == 0) {
            buf_add_int(word, port);
            at += strlen(COMMAND_LINE_PORT) - 1;
        } else if (is_escape(at, quote)) {
            buf_add_char(word, *++at);
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else if (!quote && at == *text && strchr("|&;<>", *at)) {
            return FAIL(failure,
                        "--tunnel runs its command without a shell, so %c means nothing there; put "
                        "the command in a script, or quote that word",
                        *at);
        } else {
            buf_add_char(word, *at);
        }
    }
    *text = at;
    return !quote || FAIL(failure, "--tunnel has a %c that is never closed", quote);
}

char **command_line_split(const char *text, int port, struct failure *failure)
{
    VEC(char *) words = {0};
    bool is_sound = true;
    while (is_sound && *(text += strspn(text, blanks))) {
        struct buf word = {0};
        is_sound = read_word(&text, port, &word, failure);
        *VEC_PUSH(&words) = str_clone(buf_text(&word));
        buf_free(&word);
    }
    *VEC_PUSH(&words) = NULL;
    if (is_sound && (!words.at[0] || !*words.at[0]))
        is_sound = FAIL(failure, "--tunnel needs a command, such as 'cloudflared tunnel --url "
                                 "http://127.0.0.1:" COMMAND_LINE_PORT "'");
    if (is_sound)
        return words.at;
    command_line_free(words.at);
    return NULL;
}

void command_line_free(char **words)
{
    for (char **word = words; word && *word; word++)
        free(*word);
    free(words);
}
