/* Rows with a player in Chromium. */
#include "tests/bench/rows.h"

#include "common/base/str.h"
#include "tests/bench/checked.h"
#include "tests/browser/tab.h"

enum { KEYS = 200, KEYS_MIN = 40, STEPS_EACH_WAY = 4, KEY_INTERVAL_MS = 150, FRAME_US = 16667 };

/* A frame's callbacks come before its layout and paint, and a message that one of them posts comes
 * after. The time begins when the browser took the key. A key counts if that first frame shows its
 * step; the text on the screen is written together with the picture. */
static const char stopwatch[] =
    "addEventListener('keydown', event => {"
    "  const text = () => document.getElementById('screen').textContent;"
    "  const before = text();"
    "  window.timing = new Promise(resolve => requestAnimationFrame(() => {"
    "    const isShown = text() !== before;"
    "    const {port1, port2} = new MessageChannel();"
    "    port1.onmessage = () =>"
    "      resolve(isShown ? String(Math.round((performance.now() - event.timeStamp) * 1000)) : "
    "'');"
    "    port2.postMessage(0);"
    "  }));"
    "}, {capture: true})";

struct visit {
    struct bench *bench;
    struct rig rig;
    struct chromium tab;
};

static void log_in(struct visit *visit)
{
    struct lab lab = checked_lab(&visit->rig);
    chromium_start(&visit->tab);
    tab_as_desktop(&visit->tab);
    tab_open(&visit->tab, &lab, "/#%s", tab_invite_code(&lab));
    tab_shows(&visit->tab, "What is your name");
    tab_insert(&visit->tab, "Ada");
    tab_press(&visit->tab, "Enter");
}

/* In the workshop, where no monster comes to make a step wait for its answer. */
static void start_run(struct visit *visit)
{
    enum { MENUS_MAX = 9, MENU_MS = 500 };
    struct chromium *tab = &visit->tab;
    tab_shows(tab, "Lobby");
    tab_press(tab, "n");
    for (int i = 0; i < MENUS_MAX; i++) {
        rig_run_for(&visit->rig, MENU_MS);
        if (strstr(chromium_evaluate(tab, "document.body.innerText"), "Health"))
            break;
        tab_press(tab, "Enter");
    }
    tab_shows(tab, "Health");
}

static void time_steps(void *context)
{
    struct visit *visit = context;
    struct chromium *tab = &visit->tab;
    log_in(visit);
    start_run(visit);
    chromium_evaluate(tab, stopwatch);
    chromium_call(tab, "Emulation.setCPUThrottlingRate", "\"rate\":4");
    sample_list times_us = {0};
    int keys = int_max(KEYS * visit->bench->percent / 100, KEYS_MIN);
    for (int i = 0; i < keys; i++) {
        /* Nothing else is asked of the page until the frame is over. */
        const char *key = i / STEPS_EACH_WAY % 2 ? "h" : "l";
        chromium_call(tab, "Input.dispatchKeyEvent", "\"type\":\"keyDown\",\"key\":\"%s\"", key);
        rig_run_for(&visit->rig, KEY_INTERVAL_MS);
        chromium_call(tab, "Input.dispatchKeyEvent", "\"type\":\"keyUp\",\"key\":\"%s\"", key);
        uint64_t time_us = 0;
        if (str_to_u64(chromium_evaluate(tab, "timing"), &time_us))
            *VEC_PUSH(&times_us) = (int)time_us;
    }
    chromium_stop(tab);
    if (times_us.count == 0)
        bench_abort("no step was shown in the first frame after its key");

    int p95_us = samples_percentile(&times_us, 95);
    int shown = (int)times_us.count;
    verdicts_add(&visit->bench->verdicts,
                 "In Chromium with the processor slowed four times, key to painted frame, a plain "
                 "step",
                 "Within one frame, 16.7 ms, at p95", p95_us <= FRAME_US && shown == keys,
                 "median %.1f ms, p95 %.1f ms; %d of %d steps in the first frame after their key",
                 samples_percentile(&times_us, 50) / 1e3, p95_us / 1e3, shown, keys);
    VEC_FREE(&times_us);
}

void row_browser_keys(struct bench *bench)
{
    struct visit visit = {.bench = bench, .rig = rig_open(RIG_SERVER, bench->disk_folder)};
    checked_run(time_steps, &visit);
    rig_close(&visit.rig);
}

static void sit_idle(void *context)
{
    struct visit *visit = context;
    struct bench *bench = visit->bench;
    struct rig *rig = &visit->rig;
    log_in(visit);
    tab_shows(&visit->tab, "Join Bot");
    tab_press(&visit->tab, "Enter");
    tab_press(&visit->tab, "Enter");
    tab_shows(&visit->tab, "Health");
    rig_run_for(rig, 2000);
    int64_t begun = process_cpu_ns(rig->server);
    rig_run_for(rig, bench->seconds * 1000);
    double percent = (double)(process_cpu_ns(rig->server) - begun) / 1e7 / bench->seconds;
    double mib = (double)process_resident_kib(rig->server) / 1024;
    tab_shows(&visit->tab, "Health");
    chromium_stop(&visit->tab);
    verdicts_add(&bench->verdicts, "Four idle players, one in a browser",
                 "Under 0.1% of a core; at most 20 MiB",
                 percent < 0.1 && mib <= 20 && swarm_tally(rig->swarm)->errors == 0,
                 "%.3f%%; %.1f MiB", percent, mib);
}

void row_idle(struct bench *bench)
{
    struct visit visit = {.bench = bench, .rig = rig_open(RIG_SERVER, bench->disk_folder)};
    struct swarm_options bots = bench_bots(3, 3);
    bots.link.beat_ms = SESSION_BEAT_MS; /* Idle clients ping. */
    rig_populate(&visit.rig, bots, 1, 0);
    checked_run(sit_idle, &visit);
    rig_close(&visit.rig);
}
