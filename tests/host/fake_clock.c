/* Preloaded into a server, this makes the wall clock stand at the Unix time that the file "clock"
 * in its working directory holds. Its timers still run. */
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

time_t time(time_t *also) /* NOLINT(readability-inconsistent-declaration-parameter-name) */
{
    char digits[32] = "";
    int file = open("clock", O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, digits, sizeof digits - 1) <= 0)
        abort();
    close(file);
    time_t now = (time_t)strtoll(digits, NULL, 10);
    if (also)
        *also = now;
    return now;
}
