/* A disk that fails on demand: SQLite's default file system, with its writes intercepted. */
#pragma once

#include <stdbool.h>

enum disk_fault {
    DISK_FULL,   /* Every write fails from then on. */
    DISK_BROKEN, /* So does every sync, and the first failed write lands by half. */
    DISK_GLITCH, /* One write or sync fails. */
    DISK_FAULT_COUNT
};

/* Before any database is opened. */
void disk_install(void);
/* Lets so many writes and syncs through first. */
void disk_fail_after(int operations, enum disk_fault fault);
/* Returns whether anything failed. */
bool disk_mend(void);
/* Whether a power cut now could lose something written to a write-ahead log. */
bool disk_has_unsynced_log(void);
