/* Keys that arrive all at once: a stalled line's are played, and a paste's are not. */
#include "tests/ui/rig.h"

static size_t acts_from_burst(const char *before, const char *burst)
{
    struct rig *rig = rig_playing();
    rig->settings.mouse = false;
    rig_type(rig, before);
    rig_wait(rig, 1000);
    rig_burst(rig, burst);
    while (rig->unanswered > 0)
        rig_answer(rig);
    size_t count = rig->acts.count - (*before != '\0');
    rig_free(rig);
    return count;
}

START_TEST(keys_that_a_stalled_line_delivers_together_are_played)
{
    static const char *const at_any_time[] = {"llllllllllll", "llljjjhhhk", "lhlhlhlh", "66662222"};
    for (size_t i = 0; i < COUNT_OF(at_any_time); i++)
        ck_assert_uint_eq(acts_from_burst("", at_any_time[i]), strlen(at_any_time[i]));
    static const char *const in_play[] = {"ljhkyu", "ssssssss", "lj.hs\tk"};
    for (size_t i = 0; i < COUNT_OF(in_play); i++) {
        ck_assert_uint_eq(acts_from_burst("l", in_play[i]), strlen(in_play[i]));
        ck_assert_uint_eq(acts_from_burst("", in_play[i]), 0);
    }
    ck_assert_uint_eq(acts_from_burst("\033[B", "\033[B\033[B\033[B\033[B"), 4);
}

START_TEST(pasted_text_is_never_moves)
{
    struct rig *rig = rig_playing();
    rig_burst(rig, "\033[200~lQ\033[201~");
    rig_burst(rig, "hello\r");
    rig_burst(rig, "12345678");
    ASSERT_ASKED(rig, "");
    ASSERT_SHOWS(rig, "Pasted text is ignored");

    rig_type(rig, "t");
    rig_burst(rig, "\033[200~two\rlines\033[201~");
    rig_type(rig, "\r");
    rig_burst(rig, "\033[C\033[Cl");
    ASSERT_ASKED(rig, "say two lines; move e; move e; move e; ");
    rig_free(rig);
}

START_TEST(a_paste_takes_no_turn_even_in_the_middle_of_play)
{
    char flood[400] = "";
    memset(flood, 'l', sizeof flood - 1);
    const char *const pastes[] = {"\033[200~llllllll\033[201~",
                                  "hello world",
                                  "books",
                                  "llllll\r",
                                  "https://example.org",
                                  "10.0.0.1",
                                  "192.168.1.1",
                                  "hjklyubnhjklyubn",
                                  "ls -l jj",
                                  flood};
    for (size_t i = 0; i < COUNT_OF(pastes); i++)
        ck_assert_msg(acts_from_burst("l", pastes[i]) == 0, "%s", pastes[i]);
}

TEST_MAIN(keys_that_a_stalled_line_delivers_together_are_played, pasted_text_is_never_moves,
          a_paste_takes_no_turn_even_in_the_middle_of_play)
