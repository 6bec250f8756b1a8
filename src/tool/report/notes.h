// The notes that end an answer: what it rests on, and what was not seen.
#pragma once

#include "tool/analysis/study.h"

string_vector study_notes(const struct study *study);
