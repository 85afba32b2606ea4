#include <signal.h>
#include <sys/stat.h>

#include "common/base/str.h"
#include "server/cli/admin.h"
#include "server/cli/check.h"
#include "server/cli/config.h"
#include "server/cli/serve.h"
#include "server/cli/verify.h"

static int check_main(int argc, char **argv)
{
    struct content_source source = {0};
    bool as_json = false;
    struct content_option_rows content = config_content_rows(&source.mod_folder, &source.options);
    const struct option_def options[] = {
        {"json", NULL, "Print the report as JSON", .flag = &as_json},
        {.include = content.at},
        {0},
    };
    const struct usage usage = {
        .command = "mischief-server check",
        .synopsis = "PATH [OPTION]...",
        .about =
            "Draws each level of a campaign, a folder or one map file, and lists its problems.",
        .options = options,
        .operands_min = 1,
        .operands_max = 1};
    struct operands operands;
    int status = options_parse(&usage, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    struct failure failure;
    if (!config_check_map(&source.options, &failure))
        return options_refuse(&usage, "%s", failure.text);
    source.path = operands.at[0];
    return check_run(&source, as_json);
}

int main(int argc, char **argv)
{
    /* Every file of the server's is private to its owner. */
    umask(S_IRWXG | S_IRWXO);
    /* A limit on the size of files is then a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    if (argc > 1 && str_equal(argv[1], "check"))
        return check_main(argc - 1, argv + 1);
    if (argc > 1 && str_equal(argv[1], "admin"))
        return admin_main(argc - 1, argv + 1);
    if (argc > 1 && str_equal(argv[1], "verify"))
        return verify_main(argc - 1, argv + 1);
    return serve_main(argc, argv);
}
