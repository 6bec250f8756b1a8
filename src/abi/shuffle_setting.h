// How `quince test` asks the runtime for another load order.
//
// The variable holds SEED or SEED:SWAPS. The runtime gets from the link's order to the seed's by
// swapping neighbours, and with SWAPS it stops after that many. It then logs the lines below, so
// that a search over SWAPS can find the one swap that breaks a program.
#pragma once

#define SHUFFLE_VARIABLE "QUINCE_SHUFFLE_LOADS"

enum { SHUFFLE_SEED_LINK_ORDER = 0, SHUFFLE_SEED_REVERSE = 1 };

// Followed by the number of swaps that the whole shuffle has, for the images mapped so far.
#define SHUFFLE_LOG_TOTAL "SHUFFLE: swaps in all: "
// Followed by what the last swap that was made brings about.
#define SHUFFLE_LOG_LAST "SHUFFLE: after the last swap, "
