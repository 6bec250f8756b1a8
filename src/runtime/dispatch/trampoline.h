// Blocks as method implementations (R78).
#pragma once

#include "runtime/support/heap.h"

struct image;

// The code of the block behind `imp`, or null if it is no trampoline. Under the runtime lock.
const void *trampoline_target(IMP imp);

// Retires the trampolines whose blocks have their code in the image. The caller releases the
// blocks. Under the runtime lock.
void trampolines_take_blocks(const struct image *image, pointer_vector *blocks);
