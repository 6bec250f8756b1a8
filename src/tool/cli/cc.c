// `quince cc` and `quince c++`: clang, set up for Quince.
#include "tool/cli/command.h"
#include "tool/link/absent.h"
#include "tool/link/driver.h"
#include "tool/link/settings.h"

#include <stdio.h>

#define DRIVER_OPTIONS                                                            \
    OPTION_MERGE, OPTION_OBJC, OPTION_ALL_LOAD, OPTION_FORCE_LOAD, OPTION_BUNDLE, \
        OPTION_FRAMEWORK, OPTION_PRINT_FLAGS

static int compile(enum driver_language language, int argc, char **argv) {
    fail_as_a_compiler();
    arguments given = expand_response_files(argc - 1, argv + 1);
    struct compilation compilation = plan_compilation(language, &given);
    if (!compilation.only_prints_flags)
        return run_compiler(&compilation.command);
    FOR_EACH (flag, compilation.flags)
        puts(flag);
    return 0;
}

static int run_cc(int argc, char **argv) {
    return compile(DRIVER_C, argc, argv);
}

static int run_cxx(int argc, char **argv) {
    return compile(DRIVER_CXX, argc, argv);
}

const struct command cc_command = {
    .name = "cc",
    .summary = "compile and link Objective-C and C, in place of clang",
    .run = run_cc,
    .arguments = "[CLANG ARGUMENTS]",
    .description = "Runs clang with Quince's headers and runtime, and with blocks and exceptions\n"
                   "on. Takes all of clang's arguments, so it can be a build's CC or OBJC.\n"
                   "QUINCE_CLANG names another compiler than 'clang'.\n",
    .takes = TAKES(DRIVER_OPTIONS),
    .examples = "  quince cc -fobjc-arc main.m Person.m -o app\n"
                "  quince cc main.o -ObjC libChat.a -o app\n"
                "  quince cc -bundle Plugin.m -o plugin.so\n",
};

const struct command cxx_command = {
    .name = "c++",
    .summary = "compile and link Objective-C++ and C++, in place of clang++",
    .run = run_cxx,
    .arguments = "[CLANG ARGUMENTS]",
    .description = "As 'quince cc', and also links the C++ library.\n",
    .takes = TAKES(DRIVER_OPTIONS),
    .examples = "  quince c++ main.mm Engine.cpp -o app\n",
};
