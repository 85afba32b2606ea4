#include "client/tty/terminal.h"

#include <curses.h>
#include <langinfo.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "client/ui/draw/palette.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/base64.h"

enum { SIDE_MAX = 1000, STYLE_COUNT = STYLE_UNDERLINE << 1 };

/* Terminfo has no portable names for these. */
#define PASTE_MARKS_ON "\033[?2004h"
#define PASTE_MARKS_OFF "\033[?2004l"
/* Clicks, then motion too where the terminal has it, then reports that reach any column. */
#define MOUSE_ON "\033[?1000h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1003l\033[?1000l"
/* The wheel sends no arrows (1007), and xterm's Alt sends Esc rather than an accented letter
 * (1036). Both are saved and restored. A terminal that cannot restore them is left with the usual.
 */
#define PLAIN_KEYS_ON "\033[?1007s\033[?1036s\033[?1007l\033[?1036h"
#define PLAIN_KEYS_OFF "\033[?1007h\033[?1007r\033[?1036r"
/* OSC 52, with the text in base 64. */
#define SET_CLIPBOARD "\033]52;c;%s\a"

struct rendition {
    bool known;
    short pair;
    attr_t attributes;
};

struct terminal {
    SCREEN *screen;
    struct palette palette;
    bool wants_mouse;
    bool modern; /* It has a mouse, and so will know or ignore the sequences above. */
    bool caret_visible;
    struct canvas canvas;
    struct canvas shown; /* What ncurses has been given. */
    struct rendition renditions[STYLE_COUNT];
};

static bool has_capability(const char *name)
{
    const char *value = tigetstr(name);
    return value && (intptr_t)value != -1;
}

bool terminal_check(struct failure *failure)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return FAIL(failure,
                    "the game needs a terminal, and its input or output is not one; run it "
                    "in a terminal (over SSH, with ssh -t). Only `scores` works without");
    const char *name = getenv("TERM");
    int status = 0;
    bool usable = setupterm(NULL, STDOUT_FILENO, &status) == OK;
    if (usable) {
        usable = has_capability("cup");
        del_curterm(cur_term);
    }
    return usable || FAIL(failure,
                          "the terminal type \"%s\" is unknown or cannot move its cursor; set TERM "
                          "to a better one, such as xterm-256color",
                          name ? name : "");
}

/* Some terminals export their colours as "FOREGROUND;BACKGROUND". */
static bool background_is_light(void)
{
    const char *colours = getenv("COLORFGBG");
    const char *background = colours ? strrchr(colours, ';') : NULL;
    return background && (str_equal(background, ";7") || str_equal(background, ";15"));
}

static struct palette choose_palette(const struct settings *settings)
{
    const char *no_colour = getenv("NO_COLOR");
    int colours = 0;
    if (!(no_colour && *no_colour) && settings->colours_max > 0 && has_colors() &&
        start_color() == OK) {
        /* Direct-colour terminals read any number past 7 as red, green and blue. */
        colours = int_min(COLORS > 256 ? 8 : COLORS, settings->colours_max);
    }
    return (struct palette){
        .colours = colours < 8 ? 0 : colours,
        .light =
            settings->theme == THEME_AUTO ? background_is_light() : settings->theme == THEME_LIGHT,
        .colour_blind = settings->colour_blind,
    };
}

static const struct rendition *rendition_of(struct terminal *terminal, unsigned style)
{
    struct rendition *rendition = &terminal->renditions[style];
    if (!rendition->known) {
        struct paint paint = palette_paint(&terminal->palette, style);
        rendition->known = true;
        if (paint.foreground != PAINT_DEFAULT)
            rendition->pair = (short)int_max(0, alloc_pair(paint.foreground, paint.background));
        rendition->attributes = (paint.bold ? A_BOLD : 0) | (paint.dim ? A_DIM : 0) |
                                (paint.reverse ? A_REVERSE : 0) |
                                (paint.underline ? A_UNDERLINE : 0);
    }
    return rendition;
}

static void set_modes(const struct terminal *terminal, bool on)
{
    if (!terminal->modern)
        return;
    (void)fputs(on ? PASTE_MARKS_ON PLAIN_KEYS_ON : PASTE_MARKS_OFF PLAIN_KEYS_OFF, stdout);
    if (terminal->wants_mouse)
        (void)fputs(on ? MOUSE_ON : MOUSE_OFF, stdout);
    (void)fflush(stdout);
}

/* The best that can be done, unsafe as it is in a handler. The signal then takes its course. */
static void on_crash(int number)
{
    static const char modes_off[] = PASTE_MARKS_OFF PLAIN_KEYS_OFF MOUSE_OFF;
    if (write(STDOUT_FILENO, modes_off, sizeof modes_off - 1) > 0)
        endwin();
    raise(number);
}

static void watch_for_crashes(bool on)
{
    static const int numbers[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    struct sigaction wanted = {.sa_handler = on ? on_crash : SIG_DFL,
                               .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction found;
        /* A sanitizer's own handler is left alone. */
        if (sigaction(numbers[i], NULL, &found) == 0 &&
            found.sa_handler == (on ? SIG_DFL : on_crash))
            sigaction(numbers[i], &wanted, NULL);
    }
}

/* Ctrl-S would freeze the screen while keys went on being played, and some systems keep Ctrl-V,
 * Ctrl-O and Ctrl-Y for themselves. raw() would end that too, but also Ctrl-C and Ctrl-Z. */
static void take_control_keys(void)
{
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_lflag &= ~(tcflag_t)IEXTEN;
    if (tcsetattr(STDOUT_FILENO, TCSANOW, &modes) == 0)
        def_prog_mode();
}

struct terminal *terminal_open(const struct settings *settings, struct failure *failure)
{
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen) {
        failure_set(failure, "the terminal cannot be set up; check TERM");
        return NULL;
    }
    cbreak();
    noecho();
    nonl();
    take_control_keys();
    typeahead(-1);
    curs_set(0);
    leaveok(stdscr, TRUE);
    /* Until its first suspension, ncurses 6.4 makes a write() of every cursor movement. */
    endwin();
    refresh();

    struct terminal *terminal = mem_alloc(1, sizeof *terminal);
    terminal->screen = screen;
    terminal->palette = choose_palette(settings);
    terminal->wants_mouse = settings->mouse;
    terminal->modern = has_capability("kmous");
    terminal->canvas.utf8 = str_equal(nl_langinfo(CODESET), "UTF-8");
    terminal->canvas.symbols = terminal->canvas.utf8 && !settings->ascii;
    watch_for_crashes(true);
    set_modes(terminal, true);
    terminal_refresh(terminal);
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    terminal_suspend(terminal);
    watch_for_crashes(false);
    delscreen(terminal->screen);
    canvas_free(&terminal->canvas);
    canvas_free(&terminal->shown);
    free(terminal);
}

struct canvas *terminal_canvas(struct terminal *terminal)
{
    return &terminal->canvas;
}

static void show_cell(struct terminal *terminal, struct pos pos, const struct canvas_cell *cell)
{
    wchar_t text[CANVAS_MARKS_MAX + 2] = {(wchar_t)cell->character};
    for (int i = 0; i < CANVAS_MARKS_MAX; i++)
        text[i + 1] = (wchar_t)cell->marks[i];
    const struct rendition *rendition = rendition_of(terminal, cell->style);
    cchar_t drawn;
    if (setcchar(&drawn, text, rendition->attributes, rendition->pair, NULL) == OK)
        mvadd_wchnstr(pos.y, pos.x, &drawn, 1);
}

static void show_row(struct terminal *terminal, int y)
{
    struct size size = terminal->canvas.size;
    const struct canvas_cell *cells = &terminal->canvas.cells[size_index(size, (struct pos){0, y})];
    struct canvas_cell *shown = &terminal->shown.cells[size_index(size, (struct pos){0, y})];
    size_t bytes = (size_t)size.width * sizeof *cells;
    if (memcmp(cells, shown, bytes) == 0)
        return;
    for (int x = 0; x < size.width; x++) {
        if (cells[x].character != 0 && memcmp(&cells[x], &shown[x], sizeof *cells) != 0)
            show_cell(terminal, (struct pos){x, y}, &cells[x]);
    }
    memcpy(shown, cells, bytes);
}

void terminal_show(struct terminal *terminal)
{
    const struct canvas *canvas = &terminal->canvas;
    for (int y = 0; y < canvas->size.height; y++)
        show_row(terminal, y);
    if (canvas->has_caret != terminal->caret_visible) {
        terminal->caret_visible = canvas->has_caret;
        leaveok(stdscr, !canvas->has_caret);
        curs_set(canvas->has_caret);
    }
    if (canvas->has_caret)
        move(canvas->caret.y, canvas->caret.x);
    refresh();
}

void terminal_bell(struct terminal *terminal)
{
    (void)terminal;
    beep();
}

void terminal_copy(struct terminal *terminal, const char *text)
{
    if (!terminal->modern)
        return;
    struct buf bytes = {0};
    struct buf base64 = {0};
    buf_add_text(&bytes, text);
    base64_encode(&bytes, &base64);
    printf(SET_CLIPBOARD, buf_text(&base64));
    fflush(stdout);
    buf_free(&bytes);
    buf_free(&base64);
}

void terminal_refresh(struct terminal *terminal)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0)
        resize_term(int_min(window.ws_row, SIDE_MAX), int_min(window.ws_col, SIDE_MAX));
    struct size size = {int_min(COLS, SIDE_MAX), int_min(LINES, SIDE_MAX)};
    if (size.width != terminal->canvas.size.width || size.height != terminal->canvas.size.height)
        canvas_resize(&terminal->canvas, size);
    canvas_resize(&terminal->shown, size);
    memset(terminal->shown.cells, 0, size_area(size) * sizeof *terminal->shown.cells);
    clear();
}

void terminal_suspend(struct terminal *terminal)
{
    if (!has_capability("rmcup")) { /* There is no earlier screen to go back to. */
        clear();
        refresh();
    }
    set_modes(terminal, false);
    endwin();
}

void terminal_resume(struct terminal *terminal)
{
    refresh();
    set_modes(terminal, true);
    terminal_refresh(terminal);
}
