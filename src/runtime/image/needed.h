// Which loaded object each DT_NEEDED entry stands for (R16).
#pragma once

#include "runtime/image/loaded.h"

// Gives each object its dependencies. One that cannot be identified is left out.
void find_dependencies(loaded_vector objects);
