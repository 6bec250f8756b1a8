// What an expression is, such as a class or a selector, given who called its function and which way
// the branches went. Where that matters and is still open, evaluation stops with a question, which
// choices.c answers in each possible way.
#pragma once

#include "tool/code/function.h"

enum meaning_kind {
    MEANS_UNKNOWN,
    MEANS_NUMBER,
    MEANS_ADDRESS,    // `number`, in `unit`.
    MEANS_SYMBOL,     // The address of `text`, in a file that is not here.
    MEANS_STACK,      // The offset `number` in `frame`, whose stack then held `slots`.
    MEANS_COLLECTION, // `count` objects or keys, which lie at such an address or offset.
    MEANS_TEXT,       // A selector, a C string or a string object.
    MEANS_CLASS,
    MEANS_INSTANCE,
    MEANS_METHOD,         // The selector `text` in a class.
    MEANS_IMPLEMENTATION, // Of such a method.
};

// Which instance a value is: what `init` gave in the frame, or without one the frame's `self`.
struct identity {
    struct frame *frame; // Null if that is unknown.
    const struct call *init;
};

struct meaning {
    enum meaning_kind kind;
    uint64_t number, count;
    uint64_t to_values; // From a dictionary's keys. 0 if they are unknown.
    struct unit *unit;
    struct frame *frame;
    const struct slots *slots;
    const char *text, *class_name; // Either is null if it is unknown.
    bool is_meta;
    bool is_new;    // A class that the code has just made.
    bool is_or_kin; // An instance, of the class or of any subclass.
    struct identity identity;
    const struct frame *origin; // Where the value, or a method's selector, was first named.
};

// One way in which a function comes to run.
struct caller {
    const struct call *call;
    bool is_handed;                     // The call only hands it over, as a block or a callback.
    const struct expression *handed[3]; // Then these are its first arguments.
};

struct decision {
    const void *subject;
    size_t choice;
    struct decision *next;
};

// One run of a function.
struct frame {
    struct function *function;
    struct frame *outer; // Null while its caller is open.
    struct caller caller;
    bool is_outermost; // It is settled that no caller is known.
    unsigned depth;    // Calls between it and the frame where the inquiry began.
    struct decision *decisions;
    struct frame *first_inner, *next_inner; // Of calls whose results were needed.
    const struct call *made_for;            // Which of those calls this one is the run of.
};

enum question_kind {
    ASK_NOTHING,
    ASK_CALLER,
    ASK_PREDECESSOR, // The subject is a run.
    ASK_TURN,        // The subject is turn_subject() of a loop's head.
    ASK_OPTION,      // Any one of `count`.
};
#define UNKNOWN_TURN SIZE_MAX

static inline const void *turn_subject(const struct run *head) {
    return &head->is_loop_head;
}

struct question {
    enum question_kind kind;
    struct frame *frame;
    const void *subject;
    const struct run *run;
    size_t count;
};

// The branches that the answers so far rest on.
struct assumption {
    struct frame *frame;
    const struct guard *guard;
    const struct assumption *earlier;
    size_t count;
};

enum manner {
    MANNER_ASK,   // Raise a question where paths differ.
    MANNER_AGREE, // Take what all paths agree on.
    MANNER_QUICK, // The same, without looking into other functions.
};

struct inquiry {
    enum manner manner;
    struct question question; // The first one raised. Results mean nothing once there is one.
    const struct assumption *assumed;
    uint64_t steps_left;
    bool is_too_deep;
    bool is_for_selector;
};

struct meaning evaluate(struct inquiry *inquiry, struct frame *frame,
                        const struct expression *expression);
// These ask nothing, and give up soon.
struct inquiry brief_inquiry(enum manner manner);
struct meaning evaluate_briefly(enum manner manner, struct frame *frame,
                                const struct expression *expression);
struct meaning evaluate_argument(struct inquiry *inquiry, struct frame *frame,
                                 const struct call *call, unsigned index);
// The same for a selector. If an object keeps it, and it is unknown which, each that the code makes
// is tried. Other values may not do that: it would pair each class with each selector.
struct meaning evaluate_selector(struct inquiry *inquiry, struct frame *frame,
                                 const struct call *call, unsigned index);
// What is stored at an address.
struct meaning evaluate_at(struct inquiry *inquiry, struct frame *frame, struct meaning address,
                           unsigned size);

enum truth { IS_FALSE, IS_TRUE, IS_OPEN };
enum truth evaluate_test(struct frame *frame, const struct expression *tested,
                         enum relation relation);

static inline bool is_null(struct meaning value) {
    return value.kind == MEANS_NUMBER && value.number == 0;
}
static inline struct meaning number_meaning(uint64_t number) {
    return (struct meaning){.kind = MEANS_NUMBER, .number = number};
}
#define UNKNOWN_MEANING ((struct meaning){.kind = MEANS_UNKNOWN})
