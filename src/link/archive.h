// Static libraries. Neither libelf nor libarchive reads thin ones, which Meson and others write.
#pragma once

#include "link/unit.h"

unit_list read_archive(const char *path, struct bytes file);

// An archive of the loaded members. It has no index, so it must be linked whole.
void write_archive(const char *path, const unit_list *members);
