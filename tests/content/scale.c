/* mischief-content-scale: how the time and memory of loading grow with a level, from a tenth of the
 * limits to all of them. It fails if either grows half as fast again as the level does. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/campaigns.h"

enum { LOADS = 15, GROWTH_MAX = 15, TENTH_SIDE = 81 };

struct cost {
    double cpu_ms; /* The least of several loads. */
    double peak_kib;
};

static char *make_map(int side)
{
    struct buf map = {0};
    for (int cell = 0; cell < side * side; cell++)
        buf_format(&map, "%s%c", cell % side % 4 == 3 && cell / side % 2 ? "w" : "",
                   cell % side == side - 1 ? '\n' : ',');
    return buf_take(&map);
}

/* Every entity has a name, an id or numbers of its own, since those are what cost. */
static char *make_entities(int side, int count)
{
    struct buf list = {0};
    for (int i = 0; i < count; i++) {
        buf_format(&list, "%c{\"id\": %d, \"x\": %d, \"y\": %d, \"type\": ", i ? ',' : '[', i,
                   i % (side / 2) * 2, i / (side / 2) * 2);
        if (i % 5 == 0)
            buf_format(&list, "\"chest\", \"itemId\": %d}\n", i + 1);
        else if (i % 5 == 1)
            buf_format(&list, "\"item\", \"name\": \"Thimble %d\"}\n", i);
        else if (i % 5 == 2)
            buf_format(&list, "\"trigger\", \"target\": \"Gate %d\"}\n", i + 1);
        else if (i % 5 == 3)
            buf_format(&list, "\"door\", \"name\": \"Gate %d\"}\n", i);
        else
            buf_format(&list, "\"monster\", \"name\": \"Ogre\", \"hp\": %d}\n", i);
    }
    buf_add_text(&list, count ? "]" : "[]");
    return buf_take(&list);
}

static struct cost load_repeatedly(int side, int entity_count)
{
    char *map = make_map(side);
    char *entities = make_entities(side, entity_count);
    const struct content_file files[] = {{"map.csv", map}, {"entities.json", entities}, {0}};
    struct cost cost = {0};
    for (int i = 0; i < LOADS; i++) {
        struct content_report report = {0};
        clock_t start = clock();
        struct campaign *campaign = campaign_from_files(files, NULL, &report);
        double cpu_ms = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
        if (!campaign) {
            fprintf(stderr, "%s\n", report.errors.at[0]);
            exit(EXIT_FAILURE);
        }
        if (!i || cpu_ms < cost.cpu_ms)
            cost.cpu_ms = cpu_ms;
        content_free(campaign);
        content_report_free(&report);
    }
    free(map);
    free(entities);
    return cost;
}

/* In a process of its own, so that its peak is its own. */
static struct cost measure(int side, int entity_count)
{
    int ends[2];
    struct cost cost;
    if (pipe(ends) != 0)
        exit(EXIT_FAILURE);
    if (fork() == 0) {
        cost = load_repeatedly(side, entity_count);
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    close(ends[1]);
    struct rusage usage;
    if (read(ends[0], &cost, sizeof cost) != sizeof cost || wait3(NULL, 0, &usage) < 0)
        exit(EXIT_FAILURE);
    close(ends[0]);
    cost.peak_kib = (double)usage.ru_maxrss;
    printf("| %dx%d, %d entities | %.1f ms | %.1f MiB |\n", side, side, entity_count, cost.cpu_ms,
           cost.peak_kib / 1024);
    fflush(stdout);
    return cost;
}

int main(void)
{
    puts("| Level | CPU | Peak memory |\n|---|---|---|");
    fflush(stdout);
    struct cost base = measure(2, 0);
    struct cost tenth = measure(TENTH_SIDE, LEVEL_ENTITIES_MAX / 10);
    struct cost whole = measure(MAP_SIDE_MAX, LEVEL_ENTITIES_MAX);
    double time = (whole.cpu_ms - base.cpu_ms) / (tenth.cpu_ms - base.cpu_ms);
    double memory = (whole.peak_kib - base.peak_kib) / (tenth.peak_kib - base.peak_kib);
    printf("| Growth for ten times the level, beyond the first row | %.1f times | %.1f times |\n",
           time, memory);
    return time <= GROWTH_MAX && memory <= GROWTH_MAX ? EXIT_SUCCESS : EXIT_FAILURE;
}
