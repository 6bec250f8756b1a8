// The offsets and masks that the assembly shares with C, beside those that images share too.
// send.c checks them against the structures.
#pragma once

#include "abi/hit_path.h"

#define CACHE_OWNER 8
#define METHOD_NAME 0
#define BLOCK_INVOKE 16

// A trampoline's data lies this far after its code: a whole number of pages, whatever their size.
#define TRAMPOLINE_SIZE 16
#define TRAMPOLINE_DATA_DISTANCE 65536

// How a cache miss on x86-64 preserves vector arguments.
#define VECTORS_ARE_NARROW 0  // There are only xmm registers.
#define VECTORS_MAY_BE_WIDE 1 // Save them all with xsave.
#define VECTORS_ASK_IF_WIDE 2 // xgetbv says whether any upper half is in use.
