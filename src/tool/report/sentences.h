// Puts facts into words.
#pragma once

#include "tool/analysis/facts.h"

const char *sentence(struct fact fact);   // Null for FACT_NONE.
const char *paragraph(fact_vector facts); // Null if there are none.

// "a, b and c". A long list ends in "and 12 more".
const char *list_of_names(string_vector names);
