#include "server/store/jobs/job.h"

void *job_create(const struct job_type *type, size_t size)
{
    struct job *job = mem_alloc(1, size);
    job->type = type;
    return job;
}

void job_destroy(struct job *job)
{
    if (job->type->release)
        job->type->release(job);
    free(job);
}

void job_queue_push(struct job_queue *queue, struct job *job)
{
    job->next = NULL;
    job_queue_move(queue, &(struct job_queue){job, job});
}

struct job *job_queue_pop(struct job_queue *queue)
{
    struct job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

void job_queue_move(struct job_queue *to, struct job_queue *from)
{
    if (!from->first)
        return;
    if (to->first)
        to->last->next = from->first;
    else
        to->first = from->first;
    to->last = from->last;
    from->first = NULL;
}

void job_queue_drop(struct job_queue *queue)
{
    for (struct job *job; (job = job_queue_pop(queue));)
        job_destroy(job);
}
