// A piece of work, as queues hold it.
#pragma once

#include "dispatch_object.h"

#pragma GCC visibility push(hidden)

enum work_flags {
    WORK_IS_BARRIER = 1 << 0,
    WORK_OWNS_BLOCK = 1 << 1,  // `context` is a block to release afterwards.
    WORK_IS_EMBEDDED = 1 << 2, // It is part of something else, and not freed.
    WORK_IS_WAITER = 1 << 3,   // Nothing to run: a thread waits for its turn (lane.c).
    WORK_HOLDS_BLOCK = 1 << 4, // `context` is a block within the work.
};

struct work {
    struct work *next;
    dispatch_function_t function;
    void *context;
    struct dispatch_group_s *group; // To leave afterwards, or NULL.
    // While a concurrent queue's work waits on a target, that queue. In a group's list or a timer,
    // the queue that it is for.
    struct dispatch_queue_s *queue;
    enum work_flags flags;
};

// First in, first out.
struct work_list {
    struct work *first, *last;
};

static inline void work_list_append(struct work_list *list, struct work *work) {
    work->next = NULL;
    if (list->first)
        list->last->next = work;
    else
        list->first = work;
    list->last = work;
}

// The start of any block, as the Blocks ABI lays it out.
struct block_header {
    void *isa;
    int flags, reserved;
    dispatch_function_t invoke; // It takes the block as its context.
    const struct block_description {
        uintptr_t reserved, size;
        void (*copy)(void *to, const void *from); // These two are there with BLOCK_HAS_HELPERS.
        void (*dispose)(void *block);
        const char *signature;
    } * description;
};
enum { BLOCK_HAS_HELPERS = 1 << 25, BLOCK_HAS_SIGNATURE = 1 << 30 };

static inline dispatch_function_t block_function(const void *block) {
    return ((const struct block_header *)block)->invoke;
}

// What is allocated for work that is not embedded. A block cannot tell where it is, so a small one
// moves here from the stack, and needs no memory of its own.
struct allocated_work {
    struct work work;
    char block[72];
};

struct work *work_of_function(void *context, dispatch_function_t function);
struct work *work_of_block(dispatch_block_t block);

// Runs the work in an autorelease pool, and frees it.
void work_perform(struct work *work);

// Frees work that will not run.
void work_discard(struct work *work);

// Notes the queue that the work is for, and keeps that alive until the work is submitted.
void work_address(struct work *work, struct dispatch_queue_s *queue);
void work_submit_addressed(struct work *work);

// Whether the block was made with DISPATCH_BLOCK_BARRIER.
bool block_is_barrier(dispatch_block_t block);

#pragma GCC visibility pop
