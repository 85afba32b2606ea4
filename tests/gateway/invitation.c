/* What a host is given to send to friends. */
#include <fcntl.h>
#include <qrencode.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/str.h"
#include "tests/gateway/caller.h"

enum { ROWS = 24 };

START_TEST(a_link_is_http_only_for_a_near_address)
{
    static const char *const cases[][2] = {
        {"192.168.1.20:7313", "http://192.168.1.20:7313"},
        {"100.101.102.103:80", "http://100.101.102.103"},
        {"[fd00::5]:7313", "http://[fd00::5]:7313"},
        {"203.0.113.5:7313", "https://203.0.113.5:7313"},
        {"home.example.org:7313", "https://home.example.org:7313"},
        {"https://game.example.org/", "https://game.example.org"},
    };
    struct lab *lab = lab_open();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LAB_START(lab, "--public-address", cases[i][0]);
        char link[INVITE_TEXT_BYTES_MAX];
        STR_FORMAT(link, "%s/#%s\n", cases[i][1], code_of(lab));
        ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--link"), 0);
        ASSERT_HOLDS(lab->output.bytes, link);
        bool is_self_signed = strstr(link, "https") && !strstr(cases[i][0], "https");
        ck_assert_int_eq(strstr(lab->output.bytes, "self-signed") != NULL, is_self_signed);
        if (i <= 3)
            ck_assert_int_eq(strstr(lab_log(lab), "self-signed") != NULL, is_self_signed);
        ck_assert_int_eq(lab_stop(lab, SIGTERM), 0);
    }
    lab_close(lab);
}

/* What the last command printed between the two. */
static void copy_between(const struct lab *lab, const char *before, const char *ends,
                         char code[static INVITE_CODE_BYTES])
{
    ASSERT_HOLDS(lab->output.bytes, before);
    const char *start = strstr(lab->output.bytes, before) + strlen(before);
    str_format(code, INVITE_CODE_BYTES, "%.*s", (int)strcspn(start, ends), start);
}

static void check_hello(struct lab *lab, const char *name, const char *code, const char *answer)
{
    struct caller *caller = caller_connect(lab, false);
    ASSERT_HOLDS(caller_hello(caller, "", name, code), answer);
    caller_close(caller);
}

START_TEST(the_short_code_and_a_link_for_one_name_let_a_browser_in)
{
    struct lab *lab = arena_open();
    char code[INVITE_CODE_BYTES];
    char command[LINE_BYTES];
    STR_FORMAT(command, "ssh -p %d ", lab->address.port);
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--ssh"), 0);
    copy_between(lab, command, "@", code);
    ck_assert_uint_eq(strlen(code), INVITE_SHORT_CODE_LENGTH);
    check_hello(lab, "Bob", code, "'welcome'");
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--rotate", "--link"), 0);
    check_hello(lab, "Cy", code, "'need_invite'");
    copy_between(lab, "/#", "\n", code);

    STR_FORMAT(command, "/%s", code);
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "laptop", command), "welcome");
    check_hello(lab, "Ada", code, "'name_taken'");
    ck_assert_int_eq(LAB_ADMIN(lab, "link", "Ada", "--link"), 0);
    copy_between(lab, "/#", "\n", code);
    check_hello(lab, "Ada", code, "'welcome'");
    ck_assert_int_eq(LAB_ADMIN(lab, "who", "--link"), 2);
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--link", "--ssh"), 2);
    lab_close(lab);
}

/* Runs a server whose standard error is a terminal, and returns what both streams got. */
static void start_and_stop_in_terminal(const struct lab *lab, const char *tunnel,
                                       struct buf *screen, struct buf *output)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    int ends[2];
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0 &&
              pipe(ends) == 0);
    int errors = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    pid_t server = fork();
    if (server == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        setenv("TERM", "xterm", true);
        execl(TEST_BIN_DIR "/mischief-server", "mischief-server", "--state", lab->folder,
              "--listen", "127.0.0.1", "--port", "0", "--public-address", "192.168.100.100:7313",
              tunnel ? "--tunnel" : NULL, tunnel, NULL);
        _exit(EXIT_FAILURE);
    }
    close(errors);
    close(ends[1]);
    char byte;
    const char *last_words = tunnel ? "near this machine\r\n" : "@192.168.100.100\r\n";
    while (!strstr(buf_text(screen), last_words) && read(terminal, &byte, 1) == 1)
        buf_add_char(screen, byte);
    kill(server, SIGTERM);
    while (read(ends[0], &byte, 1) == 1)
        buf_add_char(output, byte);
    waitpid(server, NULL, 0);
    close(ends[0]);
    close(terminal);
}

START_TEST(a_terminal_is_shown_a_qr_code_that_fits_with_the_link)
{
    static const char ink[] = "\033[97;40m";
    struct lab *lab = lab_open();
    struct buf output = {0};
    start_and_stop_in_terminal(lab, NULL, &lab->output, &output);
    char code[INVITE_CODE_BYTES];
    char text[INVITE_TEXT_BYTES_MAX];
    copy_between(lab, "link: http://192.168.100.100:7313/#", "\r", code);
    STR_FORMAT(text, "invite: mischief://192.168.100.100:7313/%s\nlistening on 127.0.0.1:", code);
    ck_assert_ptr_eq(strstr(buf_text(&output), text), output.bytes);
    ck_assert_ptr_eq(strchr(buf_text(&output) + strlen(text), '\n'),
                     output.bytes + output.size - 1);

    copy_between(lab, "ssh -p 7313 ", "@", code);
    STR_FORMAT(text, "http://192.168.100.100:7313/#%s", code);
    QRcode *symbol = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    int rows = 0;
    int dark = 0;
    for (const char *at = lab->output.bytes; (at = strstr(at, ink)); rows++) {
        for (at += strlen(ink); *at != '\033'; at++)
            dark += 2 * (*at == ' ') + !strncmp(at, "▀", 3) + !strncmp(at, "▄", 3);
    }
    for (int i = 0; i < symbol->width * symbol->width; i++)
        dark -= symbol->data[i] & 1;
    ck_assert_int_eq(dark, 0);
    ck_assert_int_ge(2 * rows, symbol->width + 4);
    /* The link wraps once, and the ssh command and the cursor have a row each. */
    ck_assert_int_le(rows + 4, ROWS);
    QRcode_free(symbol);
    buf_free(&output);
    lab_close(lab);
}

START_TEST(a_terminal_is_told_that_ssh_does_not_pass_through_a_tunnel)
{
    struct lab *lab = lab_open();
    struct buf output = {0};
    start_and_stop_in_terminal(lab, "sh -c 'echo https://attic.example; sleep 600' {port}",
                               &lab->output, &output);
    ASSERT_HOLDS(lab->output.bytes, "link: https://attic.example/#");
    ASSERT_HOLDS(lab->output.bytes, "@192.168.100.100\r\n      but not through the tunnel");
    buf_free(&output);
    lab_close(lab);
}

TEST_MAIN(a_link_is_http_only_for_a_near_address,
          the_short_code_and_a_link_for_one_name_let_a_browser_in,
          a_terminal_is_shown_a_qr_code_that_fits_with_the_link,
          a_terminal_is_told_that_ssh_does_not_pass_through_a_tunnel)
