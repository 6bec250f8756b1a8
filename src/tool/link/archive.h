// Static libraries as lists of units.
#pragma once

#include "tool/link/unit.h"

unit_list read_archive(const char *path, struct bytes file);

// An archive of the loaded members. It has no index, so it must be linked whole.
void write_archive(const char *path, const unit_list *members);
