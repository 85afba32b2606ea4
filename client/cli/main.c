#include <locale.h>

#include "client/cli/commands.h"

int main(int argc, char **argv)
{
    /* Only this category: cJSON reads numbers by the locale's decimal point. */
    setlocale(LC_CTYPE, "");
    return commands_run(argc, argv);
}
