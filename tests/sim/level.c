#include "tests/sim/level.h"

#include "tests/support/campaigns.h"

struct scene level_scene(const char *map, const char *rules, uint64_t seed)
{
    struct buf json = {0};
    buf_format(&json, "{'levels':[{'map':'map.txt','rules':[%s]},{'generate':'rooms'}]}", rules);
    for (char *quote = json.bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
    struct content_file files[] = {{"campaign.json", json.bytes}, {"map.txt", map}, {0}};
    struct content_report report = {0};
    struct scene scene = {.campaign = campaign_from_files(files, NULL, &report)};
    ck_assert_msg(scene.campaign, "%s\n%s", report.errors.at[0], map);
    content_report_free(&report);
    buf_free(&json);
    scene.world = sim_create(scene.campaign, &(struct world_setup){.run = 1, .seed = seed});
    ck_assert_str_eq(scene_join(&scene, ADA), "");
    return scene;
}
