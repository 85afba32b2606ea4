/* What the page supplies to the WebAssembly module: its imports, which page/core.js implements.
 * Text is UTF-8, and ends in a NUL unless it comes with a size. What the page returns by pointer it
 * has allocated with client_allocate(), and the caller frees. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* They are empty for tools that read the code as the host's. */
#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define IMPORT(name) name
#define EXPORT(name) name
#endif

struct json_node;

double IMPORT(page_now_ms)(void);
int IMPORT(page_utc_offset_s)(double unix_time);
/* For client_wake(), instead of any time asked for before. A negative time is never. */
void IMPORT(page_set_deadline)(double at_ms);

/* As their namesakes in client/session/driver.h. */
void IMPORT(page_connect)(void);
void IMPORT(page_hang_up)(void);
void IMPORT(page_send)(const char *lines, size_t size);

/* `holder` is a name's name_key(). A key is made and saved if there is none; null if it cannot
 * be saved. */
char *IMPORT(page_key)(const char *holder);
bool IMPORT(page_copy_key)(const char *old_holder, const char *new_holder);
void IMPORT(page_remember_name)(const char *name);
void IMPORT(page_remember_invite)(void);
/* Null if this browser has made none. */
char *IMPORT(page_recall_pass)(const char *holder);
void IMPORT(page_remember_pass)(const char *holder, const char *pass);

void IMPORT(page_copy)(const char *text);
/* The answer comes later, to client_inflated(). */
void IMPORT(page_inflate)(int job, const char *bytes, size_t size, size_t size_max);
/* `problem` is null if the player chose to quit. */
void IMPORT(page_exit)(const char *problem, int acts_unanswered);
void IMPORT(page_report_bug)(const char *text);

/* Builds a tree with json_node_add(). Null if the text is not JSON, or is nested too deeply. */
struct json_node *IMPORT(page_json_parse)(const char *text, size_t size, int depth_max);
/* Returns how many bytes it wrote, of which there is room for as many as the text has. */
size_t IMPORT(page_base64_decode)(const char *text, char *bytes);

/* The two letters of the general category, as in 'L' << 8 | 'u'. */
int IMPORT(page_unicode_category)(int32_t code);
bool IMPORT(page_unicode_is_ignorable)(int32_t code);
bool IMPORT(page_unicode_is_wide)(int32_t code);
int32_t IMPORT(page_unicode_to_upper)(int32_t code);
int32_t IMPORT(page_unicode_without_accents)(int32_t code);
char *IMPORT(page_unicode_compose)(const char *text);
char *IMPORT(page_unicode_fold)(const char *text);
