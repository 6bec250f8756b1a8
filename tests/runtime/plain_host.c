// A C program that was built by the plain compiler and never linked the runtime.
#include "harness.h"

#include <dlfcn.h>
#include <pthread.h>

static const char *ask(void *plugin) {
    return ((const char *(*)(void))dlsym(plugin, "ask_plugin"))();
}

CASE(a_plugin_brings_the_runtime, "R1 R26") {
    CHECK(!dlsym(RTLD_DEFAULT, "objc_msgSend"));
    void *plugin = open_image("plugin.so");
    CHECK_NOTES("Base base-constructor Plugin Base(Plugin) plugin-constructor");
    CHECK_TEXT(ask(plugin), "Base(Plugin)");
}

CASE(the_runtime_outlives_the_bundle_that_brought_it, "R79") {
    for (int round = 0; round < 3; round++) {
        void *bundle = open_image("bundle.so");
        CHECK_TEXT(ask(bundle), "Base(Plugin)");
        CHECK(dlclose(bundle) == 0);
    }
}

static void *ask_later(void *plugin) {
    await("opened");
    return (void *)ask(*(void **)plugin);
}

CASE(a_thread_older_than_the_runtime_can_send, "") {
    void *plugin, *answer;
    pthread_t thread;
    pthread_create(&thread, NULL, ask_later, &plugin);
    plugin = open_image("plugin.so");
    reach("opened");
    pthread_join(thread, &answer);
    CHECK_TEXT(answer, "Base(Plugin)");
}
