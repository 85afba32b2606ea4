#include "server/host/requests/login_refusal.h"

#include "common/base/str.h"

#define LINK_CURE "For a new link, run `mischief link` on your other device, or ask the host."

/* Why this device cannot have a name that is somebody's. */
static void explain(struct buf *text, const struct request_hello *hello, enum store_verdict verdict,
                    bool is_invited)
{
    if (verdict == STORE_WRONG_PASS)
        buf_format(text, "That is not the pass of %s: it is mistyped, or was replaced.",
                   hello->name);
    else if (verdict == STORE_LINK_SPENT)
        buf_add_text(text, "That link has expired or been used: it works once, for ten minutes "
                           "unless the host gave it longer.");
    else if (verdict == STORE_KEY_DROPPED)
        buf_format(text,
                   "This device was signed out of %s to make room for another: a name has at "
                   "most %d.",
                   hello->name, STORE_DEVICES_MAX);
    else if (*hello->invite && !is_invited && !hello->takes_pass)
        /* Another name would not help. Most likely it is a link that a newer one has replaced. */
        buf_format(text,
                   "That link or invite has expired, and this device has no key to the name %s.",
                   hello->name);
    else if (*hello->invite && !is_invited)
        buf_format(text, "That link or invite has expired, and the name %s is taken.", hello->name);
    else
        buf_format(text, "The name %s is taken.", hello->name);
}

static void refuse_taken_name(struct session *session, enum store_verdict verdict, bool is_invited)
{
    const struct request_hello *hello = &session->request.hello;
    struct buf text = {0};
    explain(&text, hello, verdict, is_invited);
    if (hello->takes_pass && (hello->link || hello->aside))
        buf_add_text(&text, " If the name is yours, start the game under it and give its pass, or "
                            "ask the host for a link.");
    else if (hello->takes_pass)
        buf_add_text(&text, " If the name is yours, give its pass, or ask the host for a link to "
                            "it (`admin link`).");
    else if (verdict == STORE_NAME_TAKEN && (is_invited || !*hello->invite))
        buf_add_text(&text, " Choose another; or, if it is yours, run `mischief link` on your "
                            "other device, ask the host for a link, or upgrade to use its pass. "
                            "If the host has renamed you, log in once by your old name.");
    else
        buf_add_text(&text, " " LINK_CURE);

    struct reply_error error = {.code = verdict == STORE_WRONG_PASS   ? "wrong_pass"
                                        : verdict == STORE_LINK_SPENT ? "link_expired"
                                                                      : "name_taken",
                                .text = buf_text(&text),
                                .re = request_name(REQUEST_HELLO),
                                .asks_pass = hello->takes_pass};
    session_reply(session, &(struct reply){.type = REPLY_ERROR, .error = error});
    buf_free(&text);
}

void login_refusal_send(struct session *session, enum store_verdict verdict, bool is_invited)
{
    if (verdict == STORE_BANNED) {
        static const char text[] =
            "The host has banned you from this server. Only they can let you back.";
        session_refuse(session, "banned", text);
        session_dismiss(session, "banned", false, text);
    } else if (verdict != STORE_NO_SUCH_NAME) {
        refuse_taken_name(session, verdict, is_invited);
    } else if (session->request.hello.aside) {
        session_refuse(session, "no_such_player", "Nobody is named %s here. Play under it first.",
                       session->request.hello.name);
    } else if (is_invited) {
        session_refuse(session, "too_fast",
                       "Too many new names have come from your address. Use one that you have, or "
                       "try again in a few minutes.");
    } else {
        session_refuse(session, "need_invite", "%s Ask the host for the current invite.",
                       *session->request.hello.invite
                           ? "That invite is wrong or out of date, or is a link to another name."
                           : "New players need an invite.");
    }
}
