#include "tests/session/fake_driver.h"

#include "common/base/str.h"
#include "tests/support/suite.h"

static uint64_t now_ms(void *context)
{
    return ((struct fake_driver *)context)->now_ms;
}

static void set_deadline(void *context, uint64_t at_ms)
{
    ((struct fake_driver *)context)->deadline_ms = at_ms;
}

static void start_connecting(void *context)
{
    struct fake_driver *fake = context;
    ck_assert(!fake->is_open);
    fake->is_open = true;
    fake->attempts++;
}

static void hang_up(void *context)
{
    ((struct fake_driver *)context)->is_open = false;
}

static void send_lines(void *context, const char *lines, size_t size)
{
    struct fake_driver *fake = context;
    ck_assert(fake->is_open);
    for (size_t i = 0; i < size; i++)
        buf_add(&fake->sent, lines[i] == '"' ? "'" : &lines[i], 1);
}

static bool sign(void *context, struct request_hello *hello, struct failure *failure)
{
    STR_COPY(hello->key, "secret");
    return !((struct fake_driver *)context)->has_no_key || FAIL(failure, "no key");
}

static void remember_name(void *context, const char *name)
{
    STR_COPY(((struct fake_driver *)context)->remembered, name);
}

static bool copy_key(void *context, const char *old_name, const char *new_name)
{
    (void)context, (void)old_name;
    return *new_name;
}

static void recall_pass(void *context, const char *name, char pass[static PASS_BYTES])
{
    const struct fake_driver *fake = context;
    str_copy(pass, PASS_BYTES, str_equal(name, fake->pass_name) ? fake->pass : "");
}

static void remember_pass(void *context, const char *name, const char *pass)
{
    struct fake_driver *fake = context;
    STR_COPY(fake->pass_name, name);
    STR_COPY(fake->pass, pass);
}

struct session_driver fake_driver_start(struct fake_driver *fake)
{
    *fake = (struct fake_driver){.now_ms = 1, .deadline_ms = SESSION_NO_DEADLINE};
    return (struct session_driver){fake,     now_ms,      set_deadline,  start_connecting,
                                   hang_up,  send_lines,  sign,          remember_name,
                                   copy_key, recall_pass, remember_pass, NULL};
}

void fake_driver_say(struct fake_driver *fake, const char *line)
{
    char *json = str_clone(line);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    session_receive(fake->session, json, strlen(json));
    free(json);
}

void fake_driver_wait(struct fake_driver *fake, uint64_t ms)
{
    uint64_t end_ms = fake->now_ms + ms;
    while (fake->deadline_ms <= end_ms) {
        if (fake->now_ms < fake->deadline_ms)
            fake->now_ms = fake->deadline_ms;
        fake->deadline_ms = SESSION_NO_DEADLINE;
        session_wake(fake->session);
    }
    fake->now_ms = end_ms;
}

bool fake_driver_sent(struct fake_driver *fake, const char *text)
{
    bool found = strstr(buf_text(&fake->sent), text) != NULL;
    buf_free(&fake->sent);
    return found;
}
