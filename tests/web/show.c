#include "tests/web/show.h"

#include <check.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/proto/reply.h"

static const char *const drawing[] = {
    "##########          ###############                           ",
    "#........#          #.............#         ################  ",
    "#..<.....############.............###########..............#  ",
    "#........+..........+.....#...#...+.........+..............#  ",
    "#........######.#####.............###########....#....#....###",
    "##########    #.#   #.............#         #................#",
    "              #.#   #######+#######         #....#....#....###",
    "              #.#         #.#               #...........>..#  ",
    "              #.###########.#               ################  ",
    "              #.............#                                 ",
    "              ###############                                 ",
};

static void draw_view(struct buf *line)
{
    static const char symbols[] = " #.+<>";
    static const char *const glyphs[] = {" ", "#", "·", "+", "<", ">"};
    static const char *const colours[] = {"", "grey", "dark", "brown", "white", "white"};
    struct view view = {.run = 1, .floor = 7, .you = {.id = 1, .x = 51, .y = 5, .max_hp = 64}};
    STR_COPY(view.you.place, "The boiler halls");
    view_resize(&view, (struct size){(int)strlen(drawing[0]), COUNT_OF(drawing)});
    for (int y = 0; y < view.size.height; y++) {
        for (int x = 0; x < view.size.width; x++) {
            int code = (int)(strchr(symbols, drawing[y][x]) - symbols);
            view.cells[y * view.size.width + x] =
                (uint8_t)(code && x > 43 ? code | CELL_IN_SIGHT : code);
        }
    }
    for (int code = 1; symbols[code]; code++) {
        struct legend_entry *entry = VEC_PUSH(&view.legend);
        entry->code = code;
        STR_COPY(entry->look.glyph, glyphs[code]);
        STR_COPY(entry->look.colour, colours[code]);
    }
    *VEC_PUSH(&view.things) = (struct thing){2, 52, 5, "monster", .look = {"M", "M", "red"}};
    *VEC_PUSH(&view.things) = (struct thing){3, 47, 3, "player", .look = {"@", "@", "cyan"}};
    *VEC_PUSH(&view.things) = (struct thing){4, 56, 2, "item", .look = {"!", "!", "pink"}};
    struct view_diff diff = {0};
    view_diff_between(&diff, NULL, &view);
    reply_write_view(line, &diff);
    view_diff_free(&diff);
    view_free(&view);
}

static void ignore_score(void *context, const struct score *score)
{
    (void)context, (void)score;
}

static void add_story(struct archive *archive)
{
    int64_t ada = archive_account(archive, "Ada");
    int64_t run = archive_start(archive, (struct store_run){.founder = ada});
    struct buf lines = {0};
    draw_view(&lines);
    store_add_replay_chunk(archive->store, run, (int)ada, 7, &lines);
    struct store_ending ending = {
        run,
        ada,
        (int)ada,
        {.board = "global",
         .xp = 4210,
         .kills = 88,
         .floor = 8,
         .killed_by = "Rabid Mouse",
         .datetime = 1798000000,
         .party_size = 3,
         .kit = "zap",
         .campaign = "tower",
         .turns = 3412,
         .level = 9},
        {.party = archive_bytes("Zoë O'Hara\n山田\n"),
         .gear = archive_bytes("Soldering iron\nLab coat\nOverclock chip\n"),
         .milestones =
             archive_bytes("41 Reached floor 1.\n980 Revived 山田.\n3120 Reached floor 7.\n"),
         .messages =
             archive_bytes("You miss the Rabid Mouse.\nThe Rabid Mouse bites you.\nYou die.\n")}};
    draw_view(&ending.story.view);
    store_add_score(archive->store, &ending, ignore_score, NULL);
    archive_flush(archive);
}

static void add_scores(struct archive *archive)
{
    static const char *const names[] = {"Zoë O'Hara", "山田", "Bob", "Ada", "Twenty Letters Long1"};
    static const char *const kits[] = {"guard", "mend", "zap", "scout"};
    static const char *const killers[] = {"Tough Mouse", "Meta Mouse", "spikes"};
    struct score ada = {.player = "Ada", .board = "daily"};
    archive_play(archive, (struct store_run){.is_private = true}, ada);
    archive_play(archive, (struct store_run){.daily_day = archive_today() + 1}, ada);
    archive_play(
        archive, (struct store_run){0},
        (struct score){
            .player = "Bob", .board = "custom", .killed_by = SHOW_MARKUP, .campaign = SHOW_MARKUP});
    for (int i = 0; i < 17; i++) {
        struct score score = {.won = i == 0,
                              .xp = 12400 / (i + 1),
                              .kills = 240 / (i + 1),
                              .floor = 13 / (i + 1) + (i > 0),
                              .party_size = i % 3,
                              .cuts = i == 2 ? 3 : 0,
                              .datetime = 1798000000 - i * 400000L};
        STR_COPY(score.player, names[i % (int)COUNT_OF(names)]);
        STR_COPY(score.kit, kits[i % (int)COUNT_OF(kits)]);
        STR_COPY(score.killed_by, i ? killers[i % (int)COUNT_OF(killers)] : "");
        archive_play(archive, (struct store_run){0}, score);
    }
}

static void add_contests(struct archive *archive)
{
    struct score_choice kits[] = {
        {"guard", "Guard", 0}, {"mend", "Mender", 0}, {"zap", "Zapper", 0}, {"scout", "Scout", 0}};
    struct score_choice campaigns[] = {{"tower", "The Tower", 0}, {SHOW_MARKUP, SHOW_MARKUP, 0}};
    store_put_titles(archive->store,
                     &(struct score_choices){.kits = {kits, COUNT_OF(kits), 0},
                                             .campaigns = {campaigns, COUNT_OF(campaigns), 0}});
    for (int i = 0; i < 4; i++) {
        struct score score = {
            .board = "daily", .xp = 900 + 70 * i, .floor = 3, .killed_by = "Tough Mouse"};
        STR_COPY(score.player, i % 2 ? "Mary Ann" : "Bob");
        archive_play(archive, (struct store_run){.daily_day = SHOW_DAY - i / 2}, score);
    }
    archive_sql(archive,
                "INSERT INTO scores (board, player, place, datetime, won, xp, kills, floor,"
                " killed_by, season, server) VALUES"
                " ('global', 3, 0, 1700000000, 0, 0, 0, 0, 'Old Age', 1, ''),"
                " ('league', 3, 0, 1798000000, 0, 0, 0, 0, 'Bug', 2, 'The Annexe')");
    archive_sql(archive, "INSERT INTO board_totals VALUES ('league', 1)");
}

struct show show_open(bool rate_limits)
{
    struct show show = {.archive = archive_create()};
    add_story(show.archive);
    add_scores(show.archive);
    add_contests(show.archive);
    struct failure failure = {0};
    struct web_options options = {"127.0.0.1", 0, "Friday Night Lab", rate_limits};
    show.web = web_start(show.archive->store, &options, &failure);
    ck_assert_msg(show.web, "%s", failure.text);

    struct lobby_run runs[] = {
        {30, "tower", "classic", "Ada, Bob", 2, 4, .live = true},
        {31, "tower", "classic", "山田", 1, 11, .live = true, .daily = true},
        {32, "tower", "classic", "Hermit", 1, 2, .live = true, .is_private = true},
    };
    web_publish(
        show.web,
        &(struct lobby){.online_total = 4, .runs_total = 55, .runs = {runs, COUNT_OF(runs), 0}});
    return show;
}

void show_close(struct show *show)
{
    web_stop(show->web);
    archive_destroy(show->archive);
}
