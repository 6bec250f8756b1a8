// The main queue: a serial lane whose turns the main thread takes.
#include "queue.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>

struct dispatch_queue_s main_queue = {
    .object = {.isa = &queue_main_class, .kind = KIND_MAIN},
    .label = "com.apple.main-thread",
    .qos = QOS_CLASS_USER_INTERACTIVE,
};

// Whether ownership of the lane waits for the main thread. The descriptor only wakes that thread,
// since a run loop may read it too.
static bool has_turn;

dispatch_queue_main_t dispatch_get_main_queue(void) {
    return &main_queue;
}

int _dispatch_get_main_queue_handle_4CF(void) {
    static dispatch_once_t once;
    static int descriptor;
    dispatch_once(&once, ^{
        descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
        if (descriptor < 0)
            crash("cannot make the main queue's descriptor: %s", strerror(errno));
    });
    return descriptor;
}

void main_queue_ask_for_turn(void) {
    __atomic_store_n(&has_turn, true, __ATOMIC_RELEASE);
    eventfd_write(_dispatch_get_main_queue_handle_4CF(), 1);
}

struct turn {
    const struct frame *outer;
    bool is_finished;
};

// A program may catch an exception outside its run loop, and then expects the queue to go on.
static void recover_from_exception(struct turn *turn) {
    if (turn->is_finished)
        return;
    current_frame = turn->outer;
    lane_pass_on(&main_queue);
}

void _dispatch_main_queue_callback_4CF(void *unused) {
    (void)unused;
    eventfd_t wakeups;
    eventfd_read(_dispatch_get_main_queue_handle_4CF(), &wakeups);
    if (!__atomic_exchange_n(&has_turn, false, __ATOMIC_ACQUIRE))
        return;
    __attribute__((cleanup(recover_from_exception))) struct turn turn = {current_frame, false};
    lane_run_turn(&main_queue);
    turn.is_finished = true; // NOLINT(clang-analyzer-deadcode.DeadStores): the cleanup reads it.
}

void dispatch_main(void) {
    if (!is_main_thread())
        crash("dispatch_main must be called on the main thread");
    struct pollfd wakeup = {.fd = _dispatch_get_main_queue_handle_4CF(), .events = POLLIN};
    for (;;) {
        _dispatch_main_queue_callback_4CF(NULL);
        poll(&wakeup, 1, -1);
    }
}
