/* Makes the core, and passes what it asks for on to the page, and the page's answers back. */
#include "client/browser/client.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/json_field.h"
#include "common/text/name.h"

static uint64_t now_ms(void *context)
{
    (void)context;
    return (uint64_t)page_now_ms();
}

static void set_deadline(void *context, uint64_t at_ms)
{
    (void)context;
    page_set_deadline(at_ms == SESSION_NO_DEADLINE ? -1 : (double)at_ms);
}

static void start_connecting(void *context)
{
    (void)context;
    page_connect();
}

static void hang_up(void *context)
{
    (void)context;
    page_hang_up();
}

static void send_lines(void *context, const char *lines, size_t size)
{
    (void)context;
    page_send(lines, size);
}

static bool sign(void *context, struct request_hello *hello, struct failure *failure)
{
    const struct client *client = context;
    char *holder = name_key(hello->name);
    char *key = page_key(holder);
    free(holder);
    if (!key)
        return FAIL(failure, "this browser cannot save your key, so your name would be lost; "
                             "allow this site to store data, or free some space");
    STR_COPY(hello->key, key);
    STR_COPY(hello->invite, client->invite);
    free(key);
    return true;
}

static void remember_name(void *context, const char *name)
{
    (void)context;
    page_remember_name(name);
}

static void remember_invite(void *context)
{
    (void)context;
    page_remember_invite();
}

static bool copy_key(void *context, const char *old_name, const char *new_name)
{
    (void)context;
    char *old_holder = name_key(old_name);
    char *new_holder = name_key(new_name);
    bool copied = page_copy_key(old_holder, new_holder);
    free(old_holder);
    free(new_holder);
    return copied;
}

static void recall_pass(void *context, const char *name, char pass[static PASS_BYTES])
{
    (void)context;
    char *holder = name_key(name);
    char *saved = page_recall_pass(holder);
    str_copy(pass, PASS_BYTES, saved ? saved : "");
    free(holder);
    free(saved);
}

static void remember_pass(void *context, const char *name, const char *pass)
{
    (void)context;
    char *holder = name_key(name);
    page_remember_pass(holder, pass);
    free(holder);
}

static void copy_text(void *context, const char *text)
{
    (void)context;
    page_copy(text);
}

static int utc_offset_s(void *context, int64_t unix_time)
{
    (void)context;
    return page_utc_offset_s((double)unix_time);
}

static void start_inflating(void *context, int job, const struct buf *deflated, size_t size_max)
{
    (void)context;
    page_inflate(job, buf_text(deflated), deflated->size, size_max);
}

/* The page shows the screen from its first frame until the exit. */
static void leave_screen_be(void *context)
{
    (void)context;
}

static void exit_page(void *context, const char *problem, int acts_unanswered)
{
    (void)context;
    page_exit(problem, acts_unanswered);
}

static const char *option_text(const struct json_node *options, const char *key)
{
    const char *text = json_text(json_member(options, key));
    return text ? text : "";
}

static bool option_flag(const struct json_node *options, const char *key)
{
    return json_is(json_member(options, key), JSON_TRUE);
}

static bool plan_goal(const struct json_node *options, struct ui_plan *plan,
                      struct failure *failure)
{
    const char *replay = json_text(json_member(options, "replay"));
    const char *watch = json_text(json_member(options, "watch"));
    if (replay) {
        uint64_t score = 0;
        if (!str_to_u64(replay, &score) || score < 1 || score > (uint64_t)JSON_INTEGER_MAX)
            return FAIL(failure, "this link to a replay is damaged; open it from the score's page");
        plan->goal = UI_GOAL_REPLAY;
        plan->score = (int64_t)score;
    } else if (watch) {
        if (!name_check(watch, NULL))
            return FAIL(failure, "this link names no player to watch; open it from the scores");
        plan->goal = UI_GOAL_WATCH;
        STR_COPY(plan->player, watch);
    }
    return true;
}

static bool read_options(struct client *client, const struct json_node *options,
                         struct ui_plan *plan, struct failure *failure)
{
    struct settings *settings = &client->settings;
    settings_default(settings);
    settings->reduced_motion = option_flag(options, "reducedMotion");
    if (!settings_parse(settings, option_text(options, "settings"), failure)) {
        /* The browser's parser knows no lines, so every mistake is said to be on the first. */
        static const char place[] = "line 1: ";
        size_t skipped = strncmp(failure->text, place, strlen(place)) == 0 ? strlen(place) : 0;
        return FAIL(failure, "mend your settings, below: %s", failure->text + skipped);
    }
    client->palette = (struct palette){.colours = 256,
                                       .light = settings->theme == THEME_LIGHT,
                                       .colour_blind = settings->colour_blind};
    client->canvas = (struct canvas){.utf8 = true, .symbols = !settings->ascii};

    STR_COPY(client->invite, option_text(options, "invite"));
    STR_COPY(plan->name, option_text(options, "name"));
    plan->ask_name = !plan->name[0] || option_flag(options, "askName");
    STR_COPY(plan->invite, client->invite);
    plan->ask_whose = option_flag(options, "askWhose");
    plan->pass_showing = PASS_AFTER_FIRST_STEP;
    return plan_goal(options, plan, failure);
}

struct client *client_new(const char *options)
{
    struct client *client = mem_alloc(1, sizeof *client);
    struct ui_plan plan = {0};
    struct failure failure;
    struct json_node *root = json_parse(options, strlen(options), JSON_WIRE_DEPTH_MAX, &failure);
    bool is_sound = root && read_options(client, root, &plan, &failure);
    uint64_t seed = (uint64_t)json_number(json_member(root, "seed"));
    json_free(root);
    if (!is_sound) {
        page_exit(failure.text, 0);
        free(client);
        return NULL;
    }

    const struct core_driver driver = {.session = {.context = client,
                                                   .now_ms = now_ms,
                                                   .set_deadline = set_deadline,
                                                   .connect = start_connecting,
                                                   .hang_up = hang_up,
                                                   .send = send_lines,
                                                   .sign = sign,
                                                   .remember_name = remember_name,
                                                   .copy_key = copy_key,
                                                   .recall_pass = recall_pass,
                                                   .remember_pass = remember_pass,
                                                   .remember_invite = remember_invite},
                                       .context = client,
                                       .utc_offset_s = utc_offset_s,
                                       .inflate = start_inflating,
                                       .copy = copy_text,
                                       .open_screen = leave_screen_be,
                                       .close_screen = leave_screen_be,
                                       .exit = exit_page};
    client->core = core_new(&driver, &plan, &client->settings, seed);
    return client;
}

void client_connected(struct client *client)
{
    session_connected(core_session(client->core));
}

void client_lost(struct client *client, const char *reason)
{
    session_lost(core_session(client->core), reason);
}

void client_receive(struct client *client, const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        session_receive(core_session(client->core), lines, (size_t)(end - lines));
}

char *client_save_acts(const struct client *client)
{
    struct buf text = {0};
    core_save_acts(client->core, &text);
    return buf_take(&text);
}

void client_restore_acts(struct client *client, const char *text)
{
    core_restore_acts(client->core, text);
}

void client_wake(struct client *client)
{
    session_wake(core_session(client->core));
}

void client_repaint(struct client *client)
{
    core_repaint(client->core);
}

void client_inflated(struct client *client, int job, const char *bytes, size_t size)
{
    struct buf inflated = {0};
    if (bytes)
        buf_add(&inflated, bytes, size);
    core_inflated(client->core, job, bytes ? &inflated : NULL);
    buf_free(&inflated);
}
