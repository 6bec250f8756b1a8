// The results as JUnit XML, which CI services read.
#pragma once

#include "tool/test/suite.h"

#include <stdio.h>

void print_junit(FILE *out, const struct suite *suite);
