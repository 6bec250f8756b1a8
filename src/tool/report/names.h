// The words that every format uses for the model's kinds and states.
#pragma once

#include "tool/analysis/study.h"

const char *image_kind_name(enum image_kind kind);
const char *dependency_kind_name(enum dependency_kind kind);
const char *need_status(struct need need); // "found", "system" or "missing".
const char *version_text(uint32_t packed);
// "-greet" for a method; "name" or "+shared" for a property.
const char *signed_selector(enum side side, const char *selector);
const char *signed_property(enum side side, const char *name);
