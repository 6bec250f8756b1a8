// The offsets and masks that the assembly shares with C. send.c checks them against the structures.
#pragma once

#define ISA_CLASS_MASK 0x0000fffffffffff8

#define CLASS_SUPERCLASS 8
#define CLASS_CACHE 16
#define CACHE_MASK 0
#define CACHE_OWNER 8
#define CACHE_SLOTS 16
#define SLOT_METHOD 8
#define METHOD_NAME 0
#define METHOD_IMP 16
#define BLOCK_INVOKE 16

// How far a probe moves on, in the units of the mask: an odd number of slots, to reach them all.
// Selectors that are used together sit in neighbouring slots, and a step of one would push each of
// them out in turn.
#define CACHE_PROBE_STEP (157 * 8)

// Bits 52 to 62 of a tagged pointer pick its class.
#define TAG_SHIFT 52
#define TAG_COUNT 2048

// A trampoline's data lies this far after its code: a whole number of pages, whatever their size.
#define TRAMPOLINE_SIZE 16
#define TRAMPOLINE_DATA_DISTANCE 65536

// How a cache miss on x86-64 preserves vector arguments.
#define VECTORS_ARE_NARROW 0  // There are only xmm registers.
#define VECTORS_MAY_BE_WIDE 1 // Save them all with xsave.
#define VECTORS_ASK_IF_WIDE 2 // xgetbv says whether any upper half is in use.
