#include "server/cli/invitation.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/cli/qr_code.h"

/* A scanner needs the contrast, whatever colours the terminal has. */
#define WHITE_ON_BLACK "\033[97;40m"
#define PLAIN "\033[0m"

enum { CAPTION_COLUMNS = 34, COLUMNS_ASSUMED = 80 };

static int terminal_columns(void)
{
    struct winsize size;
    bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col;
    return is_known ? size.ws_col : COLUMNS_ASSUMED;
}

/* Its caption stands beside it, so that all fits 24 rows. The log has scrolled away by then, so
 * the caption repeats its warning. */
static void add_qr_code(struct buf *out, const char *link, bool is_self_signed)
{
    const char *const caption[] = {
        "",
        "Send your friends the link below.",
        "It opens in any browser, and the",
        "mischief command takes it too.",
        "",
        "A phone can scan this instead.",
        "",
        is_self_signed ? "Each browser will warn once of a" : "",
        is_self_signed ? "self-signed certificate. Tell them" : "",
        is_self_signed ? "to choose Advanced and go on." : "",
    };
    const char *terminal = getenv("TERM");
    struct qr_code code;
    if ((terminal && str_equal(terminal, "dumb")) || !qr_code_make(&code, link))
        return;
    int spare_columns = terminal_columns() - code.columns;
    for (int row = 0; row < code.rows && spare_columns >= 0; row++) {
        buf_add_text(out, WHITE_ON_BLACK);
        qr_code_draw_row(&code, row, out);
        bool has_caption = spare_columns > CAPTION_COLUMNS + 2 && row < (int)COUNT_OF(caption);
        buf_format(out, PLAIN "%s%s\n", has_caption ? "  " : "", has_caption ? caption[row] : "");
    }
    qr_code_free(&code);
}

void invitation_show(const struct host *host)
{
    const struct host_options *options = host_options(host);
    if (options->browser && host_link_is_self_signed(host))
        log_info(SELF_SIGNED_REMARK);
    if (options->local || !isatty(STDERR_FILENO))
        return;
    char text[INVITE_TEXT_BYTES_MAX];
    struct buf out = {0};
    if (options->browser)
        add_qr_code(&out, host_write_invite(host, INVITE_FORM_SHORT_LINK, text),
                    host_link_is_self_signed(host));
    if (options->browser || options->tunnel || options->link_origin)
        buf_format(&out, "link: %s\n", host_write_invite(host, INVITE_FORM_LINK, text));
    if (options->ssh)
        buf_format(&out, "or:   %s\n", host_write_invite(host, INVITE_FORM_SSH, text));
    if (options->ssh && options->tunnel)
        buf_add_text(&out,
                     "      but not through the tunnel, so only for friends near this machine\n");
    fputs(buf_text(&out), stderr);
    buf_free(&out);
}
