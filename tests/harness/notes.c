// Notes and steps: what happened, in which order, on any thread.
#include "notes.h"
#include "harness.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NOTES_SIZE = 1 << 16, MAX_STEPS = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stepped = PTHREAD_COND_INITIALIZER;
static char notes[NOTES_SIZE], taken[NOTES_SIZE], at_launch[NOTES_SIZE];
static const char *steps[MAX_STEPS];
static size_t step_count;
static const char *awaited_note;
static void (*note_action)(void);

void note(const char *format, ...) {
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    pthread_mutex_lock(&lock);
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof notes - used, "%s%s", used ? " " : "", text);
    void (*action)(void) = awaited_note && strcmp(awaited_note, text) == 0 ? note_action : NULL;
    pthread_mutex_unlock(&lock);
    if (action)
        action();
}

void when_noted(const char *text, void (*action)(void)) {
    pthread_mutex_lock(&lock);
    awaited_note = text;
    note_action = action;
    pthread_mutex_unlock(&lock);
}

static const char *move_notes(char *place) {
    pthread_mutex_lock(&lock);
    memcpy(place, notes, strlen(notes) + 1);
    notes[0] = 0;
    pthread_mutex_unlock(&lock);
    return place;
}

const char *take_notes(void) {
    return move_notes(taken);
}

void end_launch_notes(void) {
    move_notes(at_launch);
}

const char *launch_notes(void) {
    return at_launch;
}

static bool is_listed(const char *step) {
    for (size_t i = 0; i < step_count; i++)
        if (strcmp(steps[i], step) == 0)
            return true;
    return false;
}

void reach(const char *step) {
    pthread_mutex_lock(&lock);
    CHECK(step_count < MAX_STEPS);
    steps[step_count++] = step;
    pthread_cond_broadcast(&stepped);
    pthread_mutex_unlock(&lock);
}

void await(const char *step) {
    pthread_mutex_lock(&lock);
    while (!is_listed(step))
        pthread_cond_wait(&stepped, &lock);
    pthread_mutex_unlock(&lock);
}

bool has_reached(const char *step) {
    pthread_mutex_lock(&lock);
    bool reached = is_listed(step);
    pthread_mutex_unlock(&lock);
    return reached;
}

void linger(void) {
    usleep(50 * 1000);
}
