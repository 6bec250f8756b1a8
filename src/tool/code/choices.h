// Answers the questions that evaluation raises, in every way that the branches allow.
#pragma once

#include "tool/code/meaning.h"

struct search {
    // Evaluates what is wanted, from the frame of the call where the search began.
    void (*evaluate)(struct search *search, struct inquiry *inquiry, struct frame *frame);
    // Follows it, each time that it raised no question and control can really go that way.
    void (*accept)(struct search *search, struct frame *frame);
};

// Returns false, and notes the limit, if it could not try every way.
bool try_every_way(struct search *search, const struct call *call);
