/* From the terminal's bytes to actions: every documented key works, and nothing else moves. */
#include <unistd.h>

#include "client/ui/input/keyboard_layout.h"
#include "tests/ui/rig.h"

/* Last, since term.h makes macros of words such as `bell` and `columns`. */
#include <curses.h>
#include <term.h>

static const char *name_of(int code, struct key_label *label)
{
    *label = key_label(code);
    if (label->text[0])
        ck_assert_int_eq(key_named(label->text), code);
    return code == CODE_WORD_LEFT        ? "<word"
           : code == CODE_WORD_RIGHT     ? "word>"
           : code == CODE_WORD_BACKSPACE ? "<erase"
           : code == CODE_WORD_DELETE    ? "erase>"
           : code == CODE_OTHER          ? "other"
           : code == CODE_HOVER          ? "hover"
                                         : label->text;
}

/* Whole, and then a byte at a time. */
static void assert_decodes(const char *bytes, const char *expected)
{
    const size_t pieces[] = {strlen(bytes), 1};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        struct key_decoder decoder = {0};
        key_list keys = {0};
        for (const char *next = bytes; *next; next += pieces[i])
            key_decoder_feed(&decoder, next, pieces[i], &keys);
        key_decoder_give_up(&decoder, &keys);

        struct buf names = {0};
        struct key_label label;
        VEC_EACH (const struct key, key, &keys)
            buf_format(&names, "%s%s", names.size ? " " : "", name_of(key->code, &label));
        ck_assert_msg(str_equal(buf_text(&names), expected), "%s: \"%s\", not \"%s\"", bytes + 1,
                      buf_text(&names), expected);
        buf_free(&names);
        VEC_FREE(&keys);
        key_decoder_free(&decoder);
    }
}

START_TEST(bytes_become_keys_however_they_are_split)
{
    assert_decodes("hé\r\t\x7f", "h é Enter Tab Backspace");
    assert_decodes("\033[A\033OB\033[1;2C\033[d", "Up Down Shift-Right Shift-Left");
    assert_decodes("\033Oq\033Ou\033Oy\033OM\033On", "1 5 9 Enter .");
    assert_decodes("\033[1~\033[H\033OF\033[5~\033[E\033[G", "Home Home End PgUp Centre Centre");
    assert_decodes("\033OP\033[[A\033[24~\033[Z\033\t", "F1 F1 F12 Shift-Tab Shift-Tab");
    assert_decodes("\033[104u\033[104;2u\033[112;5u\033[9;2u\033[27u", "h H Ctrl-P Shift-Tab Esc");
    assert_decodes("\033[27;2;62~\033[1;129A\033[104;1:3u", "> Up");
    assert_decodes("\033\033[<35;1;1M\033\033[Il\033\033", "Esc hover Esc l Esc Esc");
    assert_decodes("\033[?1;2yk\033[99999999999~\xff\xc3j", "k j");
}

START_TEST(alt_and_ctrl_are_known_in_every_spelling)
{
    assert_decodes("\033b\033[1;3D\033[1;5D\033[1;9D\033[5D", "<word <word <word <word <word");
    assert_decodes("\033\033[D\033\033OD\033Od\033O5D\033и", "<word <word <word <word <word");
    assert_decodes("\033f\033[1;3C\033Oc\033[102;3u", "word> word> word> word>");
    assert_decodes("\033\x7f\033\b\033[127;5u\033[27;3;127~", "<erase <erase <erase <erase");
    assert_decodes("\033d\033[3;5~\033[3^\033\033[3~", "erase> erase> erase> erase>");
    assert_decodes("\033h\033\r\033é\033[1;3A\033\033[[A", "other other other other other");
    assert_decodes("\033[5;5~\033[7^\033[8@\033Oa\033O3q", "other other other other other");
}

static const char *const replies[] = {
    "\033[I",
    "\033[O",
    "\033[12;40R",
    "\033[1;2R",
    "\033[0n",
    "\033[?1;2c",
    "\033[>84;0;0c",
    "\033[?64;1;2;6;9;15;16;17;18;21;22;28;29;30;31;32;33;34;35;36;37;38;39;40;41;42c",
    "\033[?2004;1$y",
    "\033[4;2$y",
    "\033[?1u",
    "\033[8;24;80t",
    "\033[32;10;10M",
    "\033]11;rgb:1e1e/1e1e/2e2e\a",
    "\033]52;c;aGprbGhqa2xoamtsaGprbGhqa2xoamtsaGprbGhqa2xoamtsaGprbGhqa2xoamtsaGprbA==\033\\",
    "\033P>|tmux 3.3a\033\\",
    "\033_Gi=1;OK\033\\",
};

START_TEST(what_the_terminal_says_is_no_key)
{
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        char bytes[LINE_BYTES];
        STR_FORMAT(bytes, "x%sl", replies[i]);
        assert_decodes(bytes, "x l");
    }
}

START_TEST(the_rest_of_a_sequence_whose_escape_came_early_is_not_spelt_out)
{
    struct rig *rig = rig_playing();
    rig_type(rig, "\033");
    rig_type(rig, "[1;3D");
    ASSERT_ASKED(rig, "");
    rig_free(rig);
}

START_TEST(no_key_with_alt_takes_a_turn_or_ends_a_line)
{
    struct rig *rig = rig_playing();
    for (int in_chat = 0; in_chat < 2; in_chat++) {
        rig_type(rig, in_chat ? "t" : "");
        for (int key = 1; key <= CODE_BACKSPACE; key++) {
            char bytes[LINE_BYTES];
            STR_FORMAT(bytes, "\033[%d;3u\033[27;3;%d~\033%c", key, key, key);
            if (key != CODE_ESCAPE)
                rig_type(rig, bytes);
        }
        rig_type(rig, "\033[1;3A\033\033[B\033[1;5H\033[6;3~\033\033Oq\033Ob");
        ASSERT_ASKED(rig, "");
        ck_assert(!rig->quit);
    }
    rig_type(rig, "hull\r");
    ASSERT_ASKED(rig, "say hull; ");
    rig_free(rig);
}

START_TEST(a_line_is_edited_by_words)
{
    static const char *const cases[][2] = {
        {"tgo meet\033\x7fhull\r", "say go hull; "},
        {"tgo meet  \x17hull\r", "say go hull; "},
        {"tgo на север\033b\033[1;5Dnow \r", "say go now на север; "},
        {"tgo far up\x01\033f\033d\033[1;3C!\r", "say go up!; "},
        {"tgo far up\033\033[D\x02\x0b\x01\x04\x06h\r", "say oh far; "},
    };
    struct rig *rig = rig_playing();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_type(rig, cases[i][0]);
        ASSERT_ASKED(rig, cases[i][1]);
    }
    rig_free(rig);

    rig = rig_new(&(struct ui_plan){.name = "Ada King", .ask_name = true});
    rig_type(rig, "\033\x7f\033hByron\r");
    ck_assert(!rig->quit);
    ASSERT_HOLDS(rig_take_asked(rig), "Ada Byron");
    rig_free(rig);
}

START_TEST(a_seed_is_erased_as_one_word)
{
    struct rig *rig = rig_new(&(struct ui_plan){.name = "Ada"});
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "", "", .run = 0});
    RIG_SEND(rig, REPLY_LOBBY, .lobby = {0});
    rig_update(rig);
    rig_type(rig, "n\033[Z123\033\x7f"
                  "45\x17"
                  "6７8\x7f\r");
    ASSERT_HOLDS(rig_take_asked(rig), "/67; ");
    rig_free(rig);
}

START_TEST(the_wheel_does_not_walk_when_it_comes_as_arrows)
{
    struct rig *rig = rig_playing();
    rig->settings.mouse = false;
    rig_burst(rig, "\033[A\033[A\033[A");
    rig_burst(rig, "\033OB\033OB\033OB\033OB\033OB");
    ASSERT_ASKED(rig, "");
    rig_type(rig, "\033[A\033[A\033[A");
    ASSERT_ASKED(rig, "move n; move n; move n; ");
    rig_free(rig);
}

START_TEST(other_alphabets_act_by_position)
{
    static const char *const easts[] = {"д", "λ", "\u05DA", "\u0645", "\u0666", "ｌ", "６"};
    for (size_t i = 0; i < COUNT_OF(easts); i++) {
        struct rig *rig = rig_playing();
        rig_type(rig, easts[i]);
        ASSERT_ASKED(rig, "move e; ");
        ASSERT_SHOWS(rig, "Keys act by their place");
        rig_free(rig);
    }
    struct rig *rig = rig_playing();
    rig_burst(rig, "епривет\r");
    ASSERT_ASKED(rig, "say привет; ");
    bindings_add(&rig->settings.bindings, ACTION_MOVE + DIR_N, key_named("д"));
    rig_type(rig, "д");
    ASSERT_ASKED(rig, "move n; ");
    rig_free(rig);
}

START_TEST(a_key_whose_position_is_unsure_gets_a_hint)
{
    static const char *const unsure[] = {"Σ", "љ", "\u0631", "\u0644\u0627", "ก", "ㅗ", "あ", "д"};
    for (size_t i = 0; i < COUNT_OF(unsure); i++) {
        struct rig *rig = rig_playing();
        rig->settings.keys_by_position = i + 1 < COUNT_OF(unsure);
        rig_burst(rig, unsure[i]);
        ASSERT_ASKED(rig, "");
        ASSERT_SHOWS(rig, "Latin layout");
        rig_free(rig);
    }
    ck_assert(keyboard_layout_suits("ru_RU.UTF-8") && !keyboard_layout_suits("sr_RS.UTF-8"));
}

/* By terminfo's names. A terminal that lacks one has no such key. */
static const char *const capabilities[][2] = {
    {"kcuu1", "Up"},        {"kcud1", "Down"},     {"kcub1", "Left"},      {"kcuf1", "Right"},
    {"khome", "Home"},      {"kend", "End"},       {"kpp", "PgUp"},        {"knp", "PgDn"},
    {"kUP", "Shift-Up"},    {"kDN", "Shift-Down"}, {"kLFT", "Shift-Left"}, {"kRIT", "Shift-Right"},
    {"kHOM", "Shift-Home"}, {"kEND", "Shift-End"}, {"kPRV", "Shift-PgUp"}, {"kNXT", "Shift-PgDn"},
    {"kbs", "Backspace"},   {"kdch1", "Delete"},   {"kich1", "Insert"},    {"kcbt", "Shift-Tab"},
    {"kent", "Enter"},      {"ka1", "7"},          {"ka3", "9"},           {"kc1", "1"},
    {"kc3", "3"},           {"kf1", "F1"},         {"kf2", "F2"},          {"kf3", "F3"},
    {"kf4", "F4"},          {"kf5", "F5"},         {"kf6", "F6"},          {"kf7", "F7"},
    {"kf8", "F8"},          {"kf9", "F9"},         {"kf10", "F10"},        {"kf11", "F11"},
    {"kf12", "F12"},        {"kLFT3", "<word"},    {"kLFT5", "<word"},     {"kRIT3", "word>"},
    {"kRIT5", "word>"},     {"kDC5", "erase>"},    {"kUP5", "other"},      {"kHOM5", "other"},
};

START_TEST(each_terminals_own_spelling_of_a_key_is_understood)
{
    static const char *const terminals[] = {"xterm-256color", "tmux-256color", "linux", "rxvt"};
    int tried = 0;
    for (size_t i = 0; i < COUNT_OF(terminals); i++) {
        int status;
        if (setupterm(terminals[i], STDOUT_FILENO, &status) != OK)
            continue; /* Not every system describes all four. */
        for (size_t j = 0; j < COUNT_OF(capabilities); j++) {
            const char *bytes = tigetstr(capabilities[j][0]);
            if (bytes && (intptr_t)bytes != -1) {
                assert_decodes(bytes, capabilities[j][1]);
                tried++;
            }
        }
        del_curterm(cur_term);
    }
    ck_assert_int_gt(tried, COUNT_OF(capabilities));
}

START_TEST(shift_runs_in_all_eight_directions)
{
    static const char *const cases[][2] = {
        {"\033[1;2H", "run nw"}, {"\033[5;2~", "run ne"}, {"\033[8$", "run sw"},
        {"\033[6$", "run se"},   {"\033[a", "run n"},     {"\033[1;2B", "run s"},
        {"\033[1;2D", "run w"},  {"\033[c", "run e"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_playing();
        rig_type(rig, cases[i][0]);
        ASSERT_HOLDS(rig_take_asked(rig), cases[i][1]);
        rig_free(rig);
    }
}

TEST_MAIN(bytes_become_keys_however_they_are_split, alt_and_ctrl_are_known_in_every_spelling,
          what_the_terminal_says_is_no_key,
          the_rest_of_a_sequence_whose_escape_came_early_is_not_spelt_out,
          no_key_with_alt_takes_a_turn_or_ends_a_line, a_line_is_edited_by_words,
          a_seed_is_erased_as_one_word, the_wheel_does_not_walk_when_it_comes_as_arrows,
          other_alphabets_act_by_position, a_key_whose_position_is_unsure_gets_a_hint,
          each_terminals_own_spelling_of_a_key_is_understood, shift_runs_in_all_eight_directions)
