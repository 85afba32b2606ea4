#include "client/cli/target.h"

#include <stdio.h>

#include "client/cli/keyring.h"
#include "client/link/one_request.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/hosted.h"
#include "common/os/path.h"
#include "common/text/name.h"
#include "common/text/utf8.h"

static bool trust(void *context, const struct digest *fingerprint, struct failure *failure)
{
    struct target *target = context;
    const struct link_options *options = &target->options;
    target->has_met = true;
    target->fingerprint = *fingerprint;
    /* Its port is new each time, so there is nothing to pin. */
    if (target->local)
        return true;
    if (!options->has_invite)
        return keyring_check_pin(target->keyring, &options->address, fingerprint, failure);
    keyring_set_pin(target->keyring, &options->address, fingerprint);
    /* Any code is better than none. But an old invite or a link must not replace one that has let a
     * name in, so then the server has to confirm it. */
    char name[NAME_BYTES] = "";
    keyring_name(target->keyring, fingerprint, name);
    if (!*name)
        keyring_set_invite(target->keyring, &options->invite);
    return true;
}

static void remember_invite(void *context)
{
    const struct target *target = context;
    if (target->options.has_invite && !target->local)
        keyring_set_invite(target->keyring, &target->options.invite);
}

static bool sign(void *context, struct request_hello *hello, struct failure *failure)
{
    const struct target *target = context;
    if (!*hello->invite)
        keyring_invite(target->keyring, &target->fingerprint, hello->invite);
    return keyring_key(target->keyring, &target->fingerprint, hello->name, hello->key, failure);
}

static void welcomed(void *context, const char *name)
{
    const struct target *target = context;
    keyring_set_name(target->keyring, &target->fingerprint, name);
    if (target->to_remember)
        keyring_remember(target->keyring, &target->options.address, target->options.is_https);
}

static bool renamed(void *context, const char *old_name, const char *new_name)
{
    const struct target *target = context;
    return name_check(new_name, NULL) &&
           keyring_copy_key(target->keyring, &target->fingerprint, old_name, new_name);
}

static void recall_pass(void *context, const char *name, char pass[static PASS_BYTES])
{
    const struct target *target = context;
    keyring_pass(target->keyring, &target->fingerprint, name, pass);
}

static void remember_pass(void *context, const char *name, const char *pass)
{
    const struct target *target = context;
    keyring_set_pass(target->keyring, &target->fingerprint, name, pass);
}

/* A local server ends when it has no client, as during a long look at the name prompt. */
static void restart_local(void *context, struct address *address)
{
    struct target *target = context;
    struct invite invite;
    if (!own_server_start_local(&invite, NULL))
        return;
    if (target->draft.path && invite.address.port != address->port)
        own_server_load_draft(&target->draft, true, target->draft_id, NULL);
    *address = invite.address;
}

static void use_invite(struct target *target, const struct invite *invite)
{
    target->options.address = invite->address;
    target->options.is_https = invite->scheme == INVITE_HTTPS;
    target->options.invite = invite->code;
    target->options.has_invite = true;
}

static bool aim_at_local(struct target *target, struct failure *failure)
{
    struct invite invite;
    if (!own_server_start_local(&invite, failure))
        return false;
    use_invite(target, &invite);
    target->local = true;
    target->options.keystore.relocate = restart_local;
    return !target->draft.path ||
           own_server_load_draft(&target->draft, false, target->draft_id, failure);
}

static bool aim_at_named(struct target *target, const char *server, struct failure *failure)
{
    /* A link without its code is an address, as HOST:PORT is. */
    struct origin origin;
    if (origin_parse(server, &origin, NULL)) {
        target->options.address = origin.address;
        target->options.is_https = origin.secure;
        return true;
    }
    if (invite_is_meant(server)) {
        struct invite invite;
        if (!invite_parse(server, &invite, failure))
            return false;
        use_invite(target, &invite);
        return true;
    }
    char address[ADDRESS_TEXT_BYTES_MAX];
    STR_COPY(address, server);
    utf8_trim(address);
    struct invite_code code;
    if (invite_code_parse(address, &code, NULL))
        return FAIL(failure,
                    "that is only the code of an invite; give all of it, from mischief://");
    return address_parse(address, DEFAULT_PORT, &target->options.address, failure);
}

static void aim_at_hosted(struct target *target, const struct hosted_server *hosted)
{
    char address[ADDRESS_TEXT_BYTES_MAX];
    use_invite(target, &hosted->invite);
    target->hosted = true;
    STR_FORMAT(target->place, "Playing on your own server, %s, at %s.", hosted->name,
               address_format(&hosted->invite.address, address));
}

/* That may be this user's own server, which is then reached wherever it now listens. */
static bool aim_at_remembered(struct target *target, const char *remembered,
                              const struct target_wish *wish, struct failure *failure)
{
    if (!aim_at_named(target, remembered, failure))
        return false;
    struct digest pinned = {0};
    keyring_pin(target->keyring, &target->options.address, &pinned);
    struct hosted_server hosted;
    bool is_hosting = own_server_find_hosted(&pinned, &hosted);
    if (is_hosting && crypto_equal(&pinned, &hosted.invite.code.fingerprint, sizeof pinned)) {
        aim_at_hosted(target, &hosted);
        return true;
    }
    target->to_remember = wish->to_play;
    STR_FORMAT(target->place, "Playing at %s, where you last played.", remembered);
    if (is_hosting)
        target->advice = "For the server that you are hosting, run 'mischief --hosted'.";
    return true;
}

static bool aim(struct target *target, const struct target_wish *wish, struct failure *failure)
{
    if (wish->local)
        return aim_at_local(target, failure);
    if (wish->server) {
        target->to_remember = wish->to_play;
        return aim_at_named(target, wish->server, failure);
    }
    char remembered[ORIGIN_TEXT_BYTES_MAX];
    keyring_remembered(target->keyring, remembered);
    if (*remembered && !wish->hosted)
        return aim_at_remembered(target, remembered, wish, failure);
    struct hosted_server hosted;
    if (own_server_find_hosted(NULL, &hosted)) {
        /* Asked for, it is where a bare `mischief` goes from now on. */
        target->to_remember = wish->hosted;
        aim_at_hosted(target, &hosted);
        return true;
    }
    /* A service runs as a user of its own, whom this one cannot ask. */
    if (file_is_folder(HOSTED_SERVICE_FOLDER))
        target->advice = "For this machine's service, run: mischief \"$(sudo -u mischief "
                         "mischief-server admin --state " HOSTED_SERVICE_FOLDER " invite)\"";
    if (wish->hosted)
        return FAIL(failure, "you are hosting no server just now; start mischief-server first%s%s",
                    target->advice ? ". " : "", target->advice ? target->advice : "");
    STR_COPY(target->place, "Playing a local game, which friends cannot join.");
    if (wish->to_play || own_server_has_local())
        return aim_at_local(target, failure);
    return FAIL(failure, "no server is remembered yet; name one, by its invite or as HOST[:PORT]");
}

/* A new address may be an alias of a server that has been played on, which only its key can tell.
 */
static bool recall_name(struct target *target, struct failure *failure)
{
    const struct link_options *options = &target->options;
    struct digest expected = options->invite.fingerprint;
    if (!options->has_invite && !keyring_pin(target->keyring, &options->address, &expected)) {
        char remembered[ORIGIN_TEXT_BYTES_MAX];
        keyring_remembered(target->keyring, remembered);
        if (!*remembered)
            return true;
        /* Any question that needs no login will do. */
        const struct request question = {.type = REQUEST_SCORES, .query.limit = 1};
        struct reply answer;
        if (!link_one_request(options, NULL, &question, REPLY_SCORES, &answer, failure))
            return false;
        reply_free(&answer);
        expected = target->fingerprint;
    }
    keyring_name(target->keyring, &expected, target->name);
    return true;
}

/* A link looks like any other invite, so only the server can tell whose it is. */
static bool ask_whose(struct target *target, struct failure *failure)
{
    struct request question = {.type = REQUEST_WHOSE};
    invite_code_format(&target->options.invite, question.invite);
    struct reply answer;
    if (!link_one_request(&target->options, NULL, &question, REPLY_WHOSE, &answer, failure))
        return target->has_met; /* An older server does not know the question. */
    target->linked = name_check(answer.whose, NULL);
    if (target->linked)
        STR_COPY(target->name, answer.whose);
    reply_free(&answer);
    return true;
}

static bool find_name(struct target *target, const struct target_wish *wish,
                      struct failure *failure)
{
    bool invited = wish->server && target->options.has_invite;
    return recall_name(target, failure) && (!invited || ask_whose(target, failure));
}

bool target_open(struct target *target, const struct target_wish *wish, struct failure *failure)
{
    *target = (struct target){
        .options.keystore = {.context = target,
                             .trust = trust,
                             .sign = sign,
                             .welcomed = welcomed,
                             .renamed = renamed,
                             .recall_pass = recall_pass,
                             .remember_pass = remember_pass,
                             .remember_invite = remember_invite},
        .draft = wish->draft,
    };
    int status = uv_loop_init(&target->loop);
    if (status < 0)
        return FAIL(failure, "cannot start: %s; close some programs", uv_strerror(status));
    target->keyring = path_xdg(XDG_DATA, "mischief", failure);
    if (target->keyring && aim(target, wish, failure))
        target->options.net = net_new_client(&target->loop, failure);
    if (target->options.net && wish->says_where && *target->place)
        fprintf(stderr, "%s\n%s%s", target->place, target->advice ? target->advice : "",
                target->advice ? "\n" : "");
    if (!target->options.net || (wish->needs_name && !find_name(target, wish, failure))) {
        target_close(target);
        return false;
    }
    return true;
}

void target_close(struct target *target)
{
    if (target->options.net)
        net_close(target->options.net);
    uv_run(&target->loop, UV_RUN_DEFAULT);
    uv_loop_close(&target->loop);
    free(target->keyring);
}
