#include "tool/code/choices.h"

#include "tool/code/callers.h"

// Farther branches seldom settle anything. The second bounds the depth of recursion.
enum { NEAREST_GUARDS = 24, MAX_DECISIONS = 256 };

struct explorer {
    struct search *search;
    struct frame *start;
    struct inquiry inquiry;
};

enum { ONE_FAILS = -1 };

// How many of the guards inside `outer` are known to hold, or ONE_FAILS.
static int count_holding(struct frame *frame, const struct guard *guard,
                         const struct guard *outer) {
    int count = 0;
    for (unsigned i = 0; guard && guard != outer && i < NEAREST_GUARDS; guard = guard->outer, i++) {
        enum truth truth = evaluate_test(frame, guard->tested, guard->relation);
        if (truth == IS_FALSE)
            return ONE_FAILS;
        count += truth == IS_TRUE;
    }
    return count;
}

static bool may_hold(struct frame *frame, const struct guard *guard) {
    return count_holding(frame, guard, NULL) != ONE_FAILS;
}

static void explore(struct explorer *explorer, const struct assumption *assumed);

static void explore_assuming(struct explorer *explorer, const struct assumption *assumed,
                             struct frame *frame, const struct guard *guard) {
    if (may_hold(frame, guard))
        explore(explorer, &(struct assumption){frame, guard, assumed, assumed->count + 1});
}

static bool is_on_the_way(const struct frame *frame, const struct function *function) {
    while (frame && frame->function != function)
        frame = frame->outer;
    return frame;
}

static void try_callers(struct explorer *explorer, const struct assumption *assumed,
                        struct frame *frame) {
    const struct callers *callers = callers_of(frame->function);
    bool has_caller = false;
    FOR_EACH (caller, callers->list) {
        if (is_on_the_way(explorer->start, caller.call->function))
            continue;
        if (frame->depth >= MAX_CALL_DEPTH) {
            explorer->inquiry.is_too_deep = true;
            break;
        }
        has_caller = true;
        frame->caller = caller;
        frame->outer = NEW(struct frame);
        *frame->outer =
            (struct frame){.function = caller.call->function, .depth = frame->depth + 1};
        explore_assuming(explorer, assumed, frame->outer, caller.call->guard);
        frame->outer = NULL;
    }
    if (has_caller)
        return;
    frame->is_outermost = true;
    explore_assuming(explorer, assumed, frame, NULL);
    frame->is_outermost = false;
}

// Whether control comes round to a loop's head again after this turn. It is open unless some branch
// on the way is settled by which turn it is.
static enum truth goes_round(struct frame *frame, const struct run *head, struct decision *decision,
                             size_t turn) {
    enum truth result = IS_FALSE;
    FOR_EACH (from, head->predecessors) {
        if (!from->is_live || !loops_back(from, head))
            continue;
        const struct guard *guard = guard_of_edge(from, head);
        decision->choice = turn;
        int holding = count_holding(frame, guard, head->guard);
        if (holding == ONE_FAILS)
            continue;
        decision->choice = UNKNOWN_TURN;
        if (holding <= count_holding(frame, guard, head->guard))
            return IS_OPEN;
        result = IS_TRUE;
    }
    return result;
}

// How many times a loop's head is reached, or 0 if its branches do not say.
static size_t count_turns(struct frame *frame, const struct run *head, struct decision *decision) {
    for (size_t turn = 0; turn < MAX_LOOP_TURNS; turn++) {
        enum truth truth = goes_round(frame, head, decision, turn);
        if (truth != IS_TRUE)
            return truth == IS_FALSE ? turn + 1 : 0;
    }
    return 0;
}

static void try_choices(struct explorer *explorer, const struct assumption *assumed,
                        struct question question) {
    struct frame *frame = question.frame;
    struct decision decision = {.subject = question.subject, .next = frame->decisions};
    frame->decisions = &decision;
    size_t count = question.count;
    if (question.kind == ASK_PREDECESSOR)
        count = question.run->predecessors.count;
    if (question.kind == ASK_TURN)
        count = count_turns(frame, question.run, &decision);
    if (question.kind == ASK_TURN && !count) {
        decision.choice = UNKNOWN_TURN;
        explore_assuming(explorer, assumed, frame, NULL);
        count = 1;
    }
    for (decision.choice = 0; decision.choice < count; decision.choice++) {
        const struct run *from = question.kind == ASK_PREDECESSOR
                                     ? question.run->predecessors.items[decision.choice]
                                     : NULL;
        if (!from || (from->is_live && !loops_back(from, question.run)))
            explore_assuming(explorer, assumed, frame,
                             from ? guard_of_edge(from, question.run) : NULL);
    }
    frame->decisions = decision.next;
}

static void explore(struct explorer *explorer, const struct assumption *assumed) {
    struct inquiry *inquiry = &explorer->inquiry;
    if (assumed->count > MAX_DECISIONS || !spend(explorer->start->function->place, 1))
        inquiry->steps_left = 0;
    if (!inquiry->steps_left)
        return;
    inquiry->question = (struct question){0};
    inquiry->assumed = assumed;
    explorer->search->evaluate(explorer->search, inquiry, explorer->start);
    if (inquiry->question.kind == ASK_CALLER) {
        try_callers(explorer, assumed, inquiry->question.frame);
    } else if (inquiry->question.kind) {
        try_choices(explorer, assumed, inquiry->question);
    } else if (inquiry->steps_left) {
        // A later answer may have settled a branch that was open when it was taken.
        while (assumed && may_hold(assumed->frame, assumed->guard))
            assumed = assumed->earlier;
        if (!assumed)
            explorer->search->accept(explorer->search, explorer->start);
    }
}

bool try_every_way(struct search *search, const struct call *call) {
    struct explorer explorer = {
        .search = search,
        .start = NEW(struct frame),
        .inquiry = {.manner = MANNER_ASK, .steps_left = MAX_STEPS_FOR_A_CALL}};
    explorer.start->function = call->function;
    explore(&explorer, &(struct assumption){.frame = explorer.start, .guard = call->guard});
    if (explorer.inquiry.is_too_deep)
        note_limit(call->function->place, LIMIT_CALL_DEPTH);
    if (!explorer.inquiry.steps_left)
        note_limit(call->function->place, LIMIT_WORK);
    return explorer.inquiry.steps_left;
}
