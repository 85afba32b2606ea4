/* The part of bundling that reads the disk. Each adds to a bundle that has been begun, and reports
 * what it cannot read. Nothing outside the named folder is read, by a link or otherwise. */
#pragma once

#include "common/base/buf.h"
#include "server/content/bundles/report.h"

/* `path` is a folder or a map file. Sets the campaign's id too. */
void disk_bundle_campaign(struct buf *bundle, const char *path, struct content_report *report);
void disk_bundle_mod(struct buf *bundle, const char *path, struct content_report *report);
