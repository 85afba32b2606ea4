#include "tests/bot/samples.h"

static int compare(const void *a, const void *b)
{
    int first = *(const int *)a;
    int second = *(const int *)b;
    return (first > second) - (first < second);
}

int samples_percentile(sample_list *samples, int percent)
{
    if (samples->count == 0)
        return 0;
    qsort(samples->at, samples->count, sizeof *samples->at, compare);
    size_t rank = (samples->count * (size_t)percent + 99) / 100;
    return samples->at[rank > 0 ? rank - 1 : 0];
}
