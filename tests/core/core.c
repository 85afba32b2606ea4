/* The client core under a driver like a browser's: no terminal, no socket, and slow inflating. */
#include "client/core/core.h"

#include "client/session/session.h"
#include "client/ui/draw/canvas.h"
#include "client/ui/input/key.h"
#include "client/ui/settings.h"
#include "common/base/str.h"
#include "tests/session/fake_driver.h"
#include "tests/support/suite.h"
#include "tests/ui/rig.h"

#define VIEW_BODY "\"t\":\"view\",\"full\":true,\"run\":1,\"floor\":1,\"size\":[3,3],\"ack\":0"
#define FULL_VIEW "{" VIEW_BODY ",\"you\":{\"id\":1,\"x\":1,\"y\":1,\"hp\":5,\"state\":\"alive\"}}"

struct page {
    struct fake_driver fake;
    struct settings settings;
    struct core *core;
    struct canvas canvas;
    struct buf screen;
    int job;
    bool is_open;
    int exits;
    char problem[LINE_BYTES];
    int acts_unanswered;
};

static int utc_offset_s(void *context, int64_t unix_time)
{
    (void)context, (void)unix_time;
    return 0;
}

static void inflate_later(void *context, int job, const struct buf *deflated, size_t size_max)
{
    (void)size_max;
    ck_assert_str_eq(buf_text(deflated), "foo");
    ((struct page *)context)->job = job;
}

static void open_screen(void *context)
{
    ((struct page *)context)->is_open = true;
}

static void close_screen(void *context)
{
    ((struct page *)context)->is_open = false;
}

static void note_exit(void *context, const char *problem, int acts_unanswered)
{
    struct page *page = context;
    page->exits++;
    page->acts_unanswered = acts_unanswered;
    STR_COPY(page->problem, problem ? problem : "");
}

static void page_open(struct page *page, const struct ui_plan *plan)
{
    *page = (struct page){0};
    settings_default(&page->settings);
    canvas_resize(&page->canvas, (struct size){80, 24});
    const struct core_driver driver = {fake_driver_start(&page->fake),
                                       page,
                                       utc_offset_s,
                                       inflate_later,
                                       .open_screen = open_screen,
                                       .close_screen = close_screen,
                                       .exit = note_exit};
    page->core = core_new(&driver, plan, &page->settings, 1);
    page->fake.session = core_session(page->core);
    ck_assert(!core_update(page->core, &page->canvas).painted && !page->is_open);
    session_connected(page->fake.session);
    ck_assert(page->is_open);
}

static const char *screen(struct page *page)
{
    core_update(page->core, &page->canvas);
    buf_free(&page->screen);
    rig_write_canvas(&page->canvas, &page->screen);
    return buf_text(&page->screen);
}

static void page_close(struct page *page)
{
    core_free(page->core);
    canvas_free(&page->canvas);
    buf_free(&page->screen);
    buf_free(&page->fake.sent);
}

static void take_a_step(struct page *page)
{
    page_open(page, &(struct ui_plan){.name = "Ada"});
    ck_assert(fake_driver_sent(&page->fake, "'hello'"));
    fake_driver_say(&page->fake, "{'t':'welcome','name':'Ada','run':1}");
    fake_driver_say(&page->fake, FULL_VIEW);
    ck_assert_str_eq(page->fake.remembered, "Ada");
    ASSERT_HOLDS(screen(page), "explore");
    core_keys(page->core, &(struct key){.code = CODE_RIGHT}, 1);
    screen(page);
    ck_assert(fake_driver_sent(&page->fake, "'seq':1,'do':'move','dir':'e'"));
}

START_TEST(quitting_closes_the_screen_and_then_waits_for_answers)
{
    struct page page;
    take_a_step(&page);
    core_quit(page.core);
    screen(&page);
    fake_driver_wait(&page.fake, 1);
    ck_assert(!page.is_open && !page.exits);
    fake_driver_wait(&page.fake, SESSION_FINISH_MS);
    ck_assert(page.exits == 1 && page.acts_unanswered == 1 && !*page.problem);
    page_close(&page);
}

START_TEST(a_final_bye_is_a_problem_to_report)
{
    struct page page;
    take_a_step(&page);
    fake_driver_say(&page.fake, "{'t':'bye','text':'Banned.','retry':false}");
    ck_assert(!page.is_open && page.exits == 1);
    ck_assert_str_eq(page.problem, "Banned.");
    page_close(&page);
}

START_TEST(a_replay_waits_for_its_latest_chunk_to_be_inflated)
{
    const char *chunk = "{'t':'replay','score':7,'player':'Eve','floors':[1],'data':'Zm9v'}";
    for (int damaged = 0; damaged <= 1; damaged++) {
        struct page page;
        page_open(&page, &(struct ui_plan){.name = "Ada", .goal = UI_GOAL_REPLAY, .score = 7});
        ck_assert(fake_driver_sent(&page.fake, "'replay'"));
        fake_driver_say(&page.fake, chunk);
        int stale_job = page.job;
        fake_driver_say(&page.fake, chunk);
        core_inflated(page.core, stale_job, NULL);
        ck_assert(!strstr(screen(&page), "Eve") && !page.exits);

        struct buf lines = {0};
        buf_add_text(&lines, FULL_VIEW "\n");
        core_inflated(page.core, page.job, damaged ? NULL : &lines);
        ASSERT_HOLDS(damaged ? page.problem : screen(&page), damaged ? "damaged" : "Eve");
        buf_free(&lines);
        page_close(&page);
    }
}

TEST_MAIN(quitting_closes_the_screen_and_then_waits_for_answers, a_final_bye_is_a_problem_to_report,
          a_replay_waits_for_its_latest_chunk_to_be_inflated)
