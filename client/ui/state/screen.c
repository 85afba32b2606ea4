#include "client/ui/state/screen.h"

#include <assert.h>

#include "client/ui/state/context.h"
#include "common/base/mem.h"

struct open_screen {
    const struct screen *screen;
    void *state;
};

struct screen_stack {
    VEC(struct open_screen) open;   /* From the bottom up. */
    VEC(struct open_screen) closed; /* Their states have yet to be freed. */
};

void *screen_open(struct ui *ui, const struct screen *screen)
{
    void *state = mem_alloc(1, screen->state_bytes);
    *VEC_PUSH(&ui->screens->open) = (struct open_screen){screen, state};
    return state;
}

static void close_down_to(struct ui *ui, size_t count)
{
    struct screen_stack *stack = ui->screens;
    while (stack->open.count > count) {
        struct open_screen last = stack->open.at[--stack->open.count];
        *VEC_PUSH(&stack->closed) = last;
        if (last.screen->close)
            last.screen->close(ui, last.state);
    }
}

void screen_close(struct ui *ui, const void *state)
{
    for (size_t i = 0; i < ui->screens->open.count; i++) {
        if (ui->screens->open.at[i].state == state)
            close_down_to(ui, i);
    }
}

void screen_go_home(struct ui *ui)
{
    size_t count = ui->screens->open.count;
    while (!ui->screens->open.at[count - 1].screen->is_home)
        count--;
    close_down_to(ui, count);
}

/* The index of the first screen below that one which is not hidden. */
static size_t shown_below(const struct ui *ui, size_t index)
{
    const struct screen *screen;
    do {
        assert(index > 0);
        screen = ui->screens->open.at[--index].screen;
    } while (screen->is_hidden && screen->is_hidden(ui));
    return index;
}

static struct open_screen top_of(const struct ui *ui)
{
    return ui->screens->open.at[shown_below(ui, ui->screens->open.count)];
}

const struct screen *screen_top(const struct ui *ui)
{
    return top_of(ui).screen;
}

void *screen_find(const struct ui *ui, const struct screen *screen)
{
    void *state = NULL;
    VEC_EACH (const struct open_screen, open, &ui->screens->open) {
        if (open->screen == screen)
            state = open->state;
    }
    return state;
}

struct screen_stack *screen_stack_new(void)
{
    return mem_alloc(1, sizeof(struct screen_stack));
}

static void free_closed(struct screen_stack *stack)
{
    VEC_EACH (const struct open_screen, closed, &stack->closed)
        free(closed->state);
    VEC_FREE(&stack->closed);
}

void screen_stack_free(struct ui *ui)
{
    close_down_to(ui, 0);
    free_closed(ui->screens);
    VEC_FREE(&ui->screens->open);
    free(ui->screens);
}

static void paint_below(struct ui *ui, size_t above, struct canvas *canvas)
{
    size_t index = shown_below(ui, above);
    struct open_screen open = ui->screens->open.at[index];
    if (open.screen->is_overlay) {
        paint_below(ui, index, canvas);
        canvas->hotspots.count = 0;
        canvas->has_caret = false;
    }
    open.screen->paint(ui, open.state, canvas);
}

void screen_paint(struct ui *ui, struct canvas *canvas)
{
    paint_below(ui, ui->screens->open.count, canvas);
}

void screen_key(struct ui *ui, const struct key *key, enum action action)
{
    struct open_screen top = top_of(ui);
    top.screen->key(ui, top.state, key, action);
}

void screen_update(struct ui *ui)
{
    struct open_screen top = top_of(ui);
    if (top.screen->update)
        top.screen->update(ui, top.state);
    free_closed(ui->screens);
}

void screen_hover(struct ui *ui, struct pos at)
{
    struct open_screen top = top_of(ui);
    if (top.screen->hover)
        top.screen->hover(ui, top.state, &at);
}

/* These three go by index, since a screen that they call may open or close others. */
void screen_end_hover(struct ui *ui)
{
    for (size_t i = 0; i < ui->screens->open.count; i++) {
        struct open_screen open = ui->screens->open.at[i];
        if (open.screen->hover)
            open.screen->hover(ui, open.state, NULL);
    }
}

void screen_reconnected(struct ui *ui)
{
    for (size_t i = 0; i < ui->screens->open.count; i++) {
        struct open_screen open = ui->screens->open.at[i];
        if (open.screen->reconnected)
            open.screen->reconnected(ui, open.state);
    }
}

bool screen_receive(struct ui *ui, const struct reply *reply)
{
    for (size_t i = ui->screens->open.count; i-- > 0;) {
        if (i >= ui->screens->open.count)
            continue;
        struct open_screen open = ui->screens->open.at[i];
        if (open.screen->receive && open.screen->receive(ui, open.state, reply))
            return true;
    }
    return false;
}
