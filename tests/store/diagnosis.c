/* Only corruption is called damage. A host who is told so throws the database away, and a run that
 * is taken for damaged is set aside. */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/str.h"
#include "server/store/database/state_folder.h"
#include "tests/store/archive.h"
#include "tests/store/disk.h"
#include "tests/support/suite.h"

enum { PAGE_BYTES = 4096 };

/* SQLite's callbacks carry no context of ours. */
/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static struct {
    atomic_int countdown; /* The call that brings it to 0 fails. */
    atomic_int cause;
    sqlite3_mem_methods memory;
} fault;

static bool fails_now(void)
{
    if (--fault.countdown != 0)
        return false;
    errno = fault.cause;
    return true;
}

static ssize_t failing_read(int file, void *bytes, size_t size, off_t offset)
{
    return fails_now() ? -1 : pread(file, bytes, size, offset);
}

static void *failing_malloc(int size)
{
    return fails_now() ? NULL : fault.memory.xMalloc(size);
}

/* Below SQLite's own file layer, which is what turns EIO into corruption. */
static void intercept_reads(int cause)
{
    fault.cause = cause;
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    vfs->xSetSystemCall(vfs, "pread", (sqlite3_syscall_ptr)failing_read);
    vfs->xSetSystemCall(vfs, "pread64", (sqlite3_syscall_ptr)failing_read);
}

static void intercept_allocations(void)
{
    fault.cause = ENOMEM;
    sqlite3_shutdown();
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &fault.memory);
    sqlite3_mem_methods failing = fault.memory;
    failing.xMalloc = failing_malloc;
    ck_assert_int_eq(sqlite3_config(SQLITE_CONFIG_MALLOC, &failing), SQLITE_OK);
}

/* Closed, and holding run 1. */
static struct archive *sound_archive(void)
{
    struct archive *archive = archive_create();
    archive_start(archive, (struct store_run){.founder = archive_account(archive, "Ada")});
    archive_close(archive);
    return archive;
}

static bool opens(const struct archive *archive, struct failure *failure)
{
    struct state_folder folder;
    struct db db;
    if (!state_folder_open(&folder, archive->folder, &db, failure))
        return false;
    state_folder_close(&folder, &db, false);
    return true;
}

static void check_not_blamed(const struct failure *failure, const char *words)
{
    ck_assert_msg(!strstr(failure->text, "damaged"), "%s", failure->text);
    ASSERT_HOLDS(failure->text, words);
}

/* Opens it again and again, with every `stride`th call failing in turn. */
static void check_each_failure(const struct archive *archive, int stride, const char *words)
{
    int refusals = 0;
    for (int call = 1; fault.countdown <= 0; call += stride) {
        struct failure failure;
        fault.countdown = call;
        if (!opens(archive, &failure)) {
            check_not_blamed(&failure, words);
            refusals++;
        }
    }
    fault.countdown = 0;
    ck_assert_int_gt(refusals, 10);
}

START_TEST(a_failed_read_at_the_start_is_the_disks_fault)
{
    struct archive *archive = sound_archive();
    const int causes[] = {EIO, ESTALE};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        intercept_reads(causes[i]);
        check_each_failure(archive, 1, "check that disk");
    }
    archive_destroy(archive);
}

START_TEST(a_lack_of_memory_is_called_that)
{
    intercept_allocations();
    struct archive *archive = sound_archive();
    check_each_failure(archive, 37, "memory");
    archive_destroy(archive);
}

static void on_loaded(void *context, struct store_loaded_run *loaded)
{
    ck_assert_int_eq(loaded->state, STORE_RUN_LOADED);
    *(bool *)context = true;
}

START_TEST(a_failed_read_sets_no_run_aside)
{
    intercept_reads(EIO);
    struct archive *archive = sound_archive();
    archive_reopen(archive);
    for (int call = 1; fault.countdown <= 0; call++) {
        /* This commit makes the writer forget the pages that it has read. */
        archive_sql(archive, "UPDATE counters SET syncs = syncs + 1");
        fault.countdown = call;
        bool loaded = false;
        store_load_run(archive->store, 1, on_loaded, &loaded);
        /* A failed batch is tried again a quarter of a second later. */
        while (!loaded)
            uv_run(&archive->loop, UV_RUN_ONCE);
    }
    fault.countdown = 0;
    ck_assert_int_gt(archive->write_errors, 0);
    archive_destroy(archive);
}

START_TEST(a_lock_is_the_other_programs_fault)
{
    struct archive *archive = sound_archive();
    struct db other;
    db_open(&other, archive->database, SQLITE_OPEN_READWRITE);
    db_script(&other, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
    struct failure failure;
    ck_assert(!opens(archive, &failure));
    check_not_blamed(&failure, "close the other program");
    db_close(&other);
    archive_destroy(archive);
}

START_TEST(a_full_disk_is_called_that)
{
    disk_install();
    struct archive *archive = sound_archive();
    ck_assert_int_eq(unlink(archive->database), 0);
    disk_fail_after(0, DISK_FULL);
    struct failure failure;
    ck_assert(!opens(archive, &failure));
    check_not_blamed(&failure, "free some room");
    archive_destroy(archive);
}

START_TEST(sql_that_this_sqlite_cannot_run_is_no_damage)
{
    struct archive *archive = sound_archive();
    /* The integrity check must run this column's function, and does not know it. */
    archive_sql(archive, "CREATE TABLE later (a, b NOT NULL AS (abs(a)));"
                         "INSERT INTO later VALUES (1); PRAGMA writable_schema = ON;"
                         "UPDATE sqlite_schema SET sql = replace(sql, 'abs', 'unheard_of')"
                         " WHERE name = 'later'");
    struct failure failure;
    ck_assert(!opens(archive, &failure));
    check_not_blamed(&failure, "keep the file");
    archive_destroy(archive);
}

START_TEST(the_check_of_a_large_file_stops_at_its_first_fault)
{
    enum { PAGES = 1000 };
    intercept_reads(EIO);
    struct archive *archive = sound_archive();
    archive_sql(archive, "CREATE TABLE bulk (bytes);"
                         "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)"
                         " INSERT INTO bulk SELECT zeroblob(4000) FROM n");
    /* Too few faults for SQLite's own limit of 100 to stop the check. */
    long root = archive_sql(archive, "SELECT rootpage FROM sqlite_schema WHERE name = 'bulk'");
    FILE *file = fopen(archive->database, "r+");
    ck_assert_ptr_nonnull(file);
    for (long page = root + 10; page < root + PAGES; page += 20)
        ck_assert(fseek(file, page * PAGE_BYTES, SEEK_SET) == 0 && fputc(0xFF, file) != EOF);
    ck_assert_int_eq(fclose(file), 0);

    fault.countdown = 0;
    struct failure failure;
    ck_assert(!opens(archive, &failure));
    ASSERT_HOLDS(failure.text, "damaged");
    int reads = -fault.countdown;
    ck_assert(reads > 0 && reads < PAGES / 4);
    archive_destroy(archive);
}

START_TEST(every_connection_syncs_past_the_drives_cache)
{
    struct db db;
    db_open(&db, ":memory:", SQLITE_OPEN_READWRITE);
    ck_assert_int_eq(DB_NUMBER(&db, "PRAGMA fullfsync"), 1);
    db_close(&db);
}

TEST_MAIN(a_failed_read_at_the_start_is_the_disks_fault, a_lack_of_memory_is_called_that,
          a_failed_read_sets_no_run_aside, a_lock_is_the_other_programs_fault,
          a_full_disk_is_called_that, sql_that_this_sqlite_cannot_run_is_no_damage,
          the_check_of_a_large_file_stops_at_its_first_fault,
          every_connection_syncs_past_the_drives_cache)
