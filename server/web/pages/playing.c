/* Who is playing now, and how a visitor comes to watch them, join them or enter the daily tower. */
#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"

/* `players` is like "Ada, Bob", and no name has a comma. */
static void add_watch_links(struct buf *html, const char *players)
{
    html_add(html, "<span class=\"watch\">");
    for (const char *rest = players; *rest; rest += strspn(rest, ", ")) {
        char name[NAME_BYTES];
        size_t size = strcspn(rest, ",");
        STR_FORMAT(name, "%.*s", (int)size, rest);
        rest += size;
        html_add(html, "<a href=\"/?watch=");
        html_add_url_part(html, name);
        html_add(html, "\">Watch %s</a> ", name);
    }
    html_add(html, "</span>");
}

void page_add_playing(struct buf *html, const struct site *site,
                      const struct score_choices *choices)
{
    const struct playing *playing = &site->playing;
    int listed = (int)playing->runs.count;
    html_add(html, "<section id=\"playing\"><h2>Playing now</h2>\n");
    if (playing->runs_total > listed)
        html_add(html,
                 "<p class=\"quiet\">The newest %d of %d runs. The rest can be watched or joined "
                 "by a player’s name.</p>\n",
                 listed, playing->runs_total);
    else if (listed == 0)
        html_add(html, "<p class=\"quiet\">Nobody is climbing just now.</p>\n");
    html_add(html, "<ul class=\"runs\">\n");
    VEC_EACH (const struct lobby_run, run, &playing->runs) {
        html_add(html,
                 "<li class=\"card\"><span class=\"storey\"><small>floor</small> %d</span>"
                 "<span><strong>%s</strong> <small>%s · %s</small>",
                 run->floor, run->players, score_choice_name(&choices->campaigns, run->campaign),
                 run->daily ? "daily" : run->mode);
        if (site->audience.has_game)
            add_watch_links(html, run->players);
        html_add(html, "</span></li>\n");
    }
    html_add(html, "</ul></section>\n");
}

void page_add_directions(struct buf *html, const struct site *site)
{
    static const struct {
        const char *title;
        const char *text;
        const char *command;
    } ways[] = {
        {"Join a friend", "In the lobby, choose their run. You arrive at their side.",
         "mischief --join NAME"},
        {"Watch", "In the lobby, choose “Watch a player”. You see what they see.",
         "mischief watch NAME"},
        {"Enter the daily",
         "In the lobby, choose “The daily tower”. You have one attempt, and "
         "joining a friend’s uses it.",
         "mischief --daily"},
    };
    html_add(html, "<section id=\"play\"><h2>How to play</h2>\n<p>");
    if (site->audience.has_game && site->audience.sees_players)
        html_add(html,
                 "<a href=\"/\">Open the game</a> in this browser, or give the host’s link to "
                 "the terminal client:");
    else
        html_add(html, "Ask the host for this server’s link. Open it in a browser, or give it to "
                       "the terminal client:");
    html_add(html, " <code>mischief LINK</code></p>\n<ul class=\"runs\">\n");
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        html_add(
            html,
            "<li class=\"card way\"><strong>%s</strong> <span>%s</span> <code>%s</code></li>\n",
            ways[i].title, ways[i].text, ways[i].command);
    html_add(html, "</ul></section>\n");
}
