/* Work that the loop hands to the writer or a reader, and gets back. Private to the store. */
#pragma once

#include "server/store/database/db.h"

struct job;
struct store;
struct store_reader;

struct job_type {
    /* One of these two runs on a thread. A write runs again whenever its transaction fails. */
    void (*write)(struct job *job, struct db *db);
    void (*read)(struct job *job, struct store_reader *reader);
    /* These two run on the loop, and may be null. */
    void (*answer)(struct job *job, struct store *store);
    void (*release)(struct job *job); /* Frees what the job points to. */
    bool synced;
    bool urgent; /* A read that goes ahead of the others, however many they are. */
};

/* The first member of a larger struct, which is freed with it. */
struct job {
    const struct job_type *type;
    struct job *next;
    uint64_t sequence;
    uint64_t read_ns; /* How long its read took. */
    bool met_damage;  /* An earlier attempt found a damaged page. */
};

/* A zeroed one is empty. */
struct job_queue {
    struct job *first;
    struct job *last;
};

__attribute__((returns_nonnull)) void *job_create(const struct job_type *type, size_t size);
void job_destroy(struct job *job);

void job_queue_push(struct job_queue *queue, struct job *job);
/* Null where it is empty. */
struct job *job_queue_pop(struct job_queue *queue);
/* Moves all of `from` to the end of `to`. */
void job_queue_move(struct job_queue *to, struct job_queue *from);
/* Destroys the jobs unanswered. */
void job_queue_drop(struct job_queue *queue);
