// A signal handler may call anything here, so nothing waits for a lock or uses the heap.
#include "runtime/debug/stack.h"

#include "runtime/debug/code_name.h"
#include "runtime/support/log.h"

#include <quince/diagnose.h>
#include <stdio.h>
#include <unistd.h>
#include <unwind.h>

enum { MAX_NAME_SIZE = 512 };

struct walk {
    const void **frames;
    unsigned count, capacity;
    bool has_left_own_frame;
};

static _Unwind_Reason_Code take_frame(struct _Unwind_Context *frame, void *context) {
    struct walk *walk = context;
    // A return address follows its call. A frame that a signal interrupted is at the instruction.
    int was_interrupted;
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    if (!address || walk->count == walk->capacity)
        return _URC_END_OF_STACK;
    if (walk->has_left_own_frame)
        walk->frames[walk->count++] = (const void *)(was_interrupted ? address : address - 1);
    walk->has_left_own_frame = true;
    return _URC_NO_REASON;
}

NOINLINE unsigned quince_captureStack(const void **frames, unsigned capacity) {
    struct walk walk = {.frames = frames, .capacity = capacity};
    _Unwind_Backtrace(take_frame, &walk);
    return walk.count;
}

void quince_writeStack(int file, const void *const *frames, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        char name[MAX_NAME_SIZE], line[2 * MAX_NAME_SIZE];
        const char *shown = quince_getCodeName(frames[i], name, sizeof name) ? name : "?";
        struct code_place place = code_place(frames[i]);
        if (place.path)
            snprintf(line, sizeof line, "    #%u %s (%.256s+%#zx)\n", i, shown,
                     basename(place.path), place.offset);
        else
            snprintf(line, sizeof line, "    #%u %s (%p)\n", i, shown, frames[i]);
        write_text(file, line, strlen(line));
    }
}

void stack_capture(struct stack *stack) {
    stack->count = quince_captureStack(stack->frames, LENGTH_OF(stack->frames));
}

void stack_report(const struct stack *stack, const void *return_address) {
    unsigned top = 0;
    while (top < stack->count && stack->frames[top] != (const char *)return_address - 1)
        top++;
    if (top == stack->count)
        top = 0;
    quince_writeStack(STDERR_FILENO, stack->frames + top, stack->count - top);
}

void stack_report_current(const void *return_address) {
    struct stack stack;
    stack_capture(&stack);
    stack_report(&stack, return_address);
}
