// What the hit path knows of the runtime's structures. Each image has a copy of that path, because
// a call that stays inside an image costs half as much as one that leaves it.
//
// A copy does nothing but pass sends on to the runtime until the runtime opens its gate, which it
// does only for an image of its own HIT_LAYOUT. So any change to this file, or to the registers
// that the special methods of runtime/dispatch/cache.h expect, takes a new number and nothing more.
#pragma once

#define HIT_LAYOUT 1

#define ISA_CLASS_MASK 0x0000fffffffffff8

#define CLASS_SUPERCLASS 8
#define CLASS_CACHE 16
#define CACHE_MASK 0
#define CACHE_SLOTS 16
#define SLOT_METHOD 8
#define METHOD_IMP 16

// How far a probe moves on, in the units of the mask: an odd number of slots, to reach them all.
// Selectors that are used together sit in neighbouring slots, and a step of one would push each of
// them out in turn.
#define CACHE_PROBE_STEP (157 * 8)

// A probe ends at a slot whose selector is null or this. The empty cache has this in its one slot,
// where a null selector would otherwise find a null method.
#define NO_SELECTOR 1

// Bits 52 to 62 of a tagged pointer pick its class.
#define TAG_SHIFT 52
#define TAG_COUNT 2048

#define GATE_THRESHOLD 0
#define GATE_TAGGED_CLASSES 8

#ifndef __ASSEMBLER__
#include <stdint.h>

// In the image's writable data.
struct hit_gate {
    intptr_t threshold;         // Only receivers above it are looked up: INTPTR_MAX, then zero.
    const void *tagged_classes; // TAG_COUNT classes. Null while the gate is shut.
};
#endif
