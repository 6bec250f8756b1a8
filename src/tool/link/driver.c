#include "tool/link/driver.h"

#include "tool/link/handlers.h"
#include "tool/link/process.h"
#include "tool/link/settings.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// clang's options whose next argument is a value that could be mistaken for one of our options.
#define OPTIONS_WITH_VALUE                                                                   \
    "-o -x -D -U -I -L -l -MF -MT -MQ -MJ -include -Xlinker -Xclang -Xassembler -Xanalyzer " \
    "-Xpreprocessor -mllvm"

struct request {
    arguments passed; // What clang gets of the user's arguments.
    struct link_settings link;
    const char *target;
    bool address, undefined, thread; // Sanitizers.
    bool shared, has_modules, embeds_bitcode, only_prints_flags;
};

static const char *installation_prefix(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        fail("cannot find my own path: %s", strerror(errno));
    for (int level = 0; level < 2 && strrchr(path, '/'); level++)
        *strrchr(path, '/') = 0;
    return path;
}

static const char *find_compiler(void) {
    const char *chosen = getenv("QUINCE_CLANG");
    if (chosen && *chosen) {
        if (!program_exists(chosen))
            fail("cannot find the compiler '%s' that QUINCE_CLANG names; install it, or unset "
                 "QUINCE_CLANG to use 'clang' (on Debian: apt install clang)",
                 chosen);
        return chosen;
    }
    if (!program_exists("clang"))
        fail("cannot find 'clang'; install clang 14 or later (on Debian: apt install clang), or "
             "set QUINCE_CLANG to its path");
    return "clang";
}

static void note_sanitizers(struct request *request, const char *list, bool on) {
    char *names = format("%s", list);
    for (const char *name; (name = strsep(&names, ","));) {
        if (is_one_of(name, "address all"))
            request->address = on;
        if (is_one_of(name, "undefined all"))
            request->undefined = on;
        if (is_one_of(name, "thread all"))
            request->thread = on;
    }
}

// Takes note of an option of clang's that matters to the link step.
static void observe(struct request *request, const char *option, const char *next) {
    const char *value;
    if ((value = after(option, "--target=")))
        request->target = value;
    else if (same(option, "-target") && next)
        request->target = next;
    else if ((value = after(option, "-fsanitize=")))
        note_sanitizers(request, value, true);
    else if ((value = after(option, "-fno-sanitize=")))
        note_sanitizers(request, value, false);
    else if (is_one_of(option, "-v --verbose"))
        request->link.verbose = true;
    else if (is_one_of(option, "-shared --shared"))
        request->shared = true;
    else if (is_one_of(option, "-fembed-bitcode -fembed-bitcode=all -fembed-bitcode=bitcode"))
        request->embeds_bitcode = true;
    else if (is_one_of(option, "-fmodules -fno-modules"))
        request->has_modules = same(option, "-fmodules");
    else if (same(option, "-B") && next)
        ADD_ARGUMENTS(&request->link.compiler, option, next);
    else if (after(option, "-B") || after(option, "--gcc-toolchain="))
        APPEND(request->link.compiler, option);
}

static void pass_to_linker(struct request *request, const char *option, const char *value) {
    ADD_ARGUMENTS(&request->passed, "--start-no-unused-arguments", "-Xlinker", option);
    if (value)
        ADD_ARGUMENTS(&request->passed, "-Xlinker", value);
    APPEND(request->passed, "--end-no-unused-arguments");
}

static const char *linker_for(const char *flavor) {
    if (strchr(flavor, '/'))
        return flavor;
    return !*flavor || same(flavor, "ld") ? "ld" : format("ld.%s", flavor);
}

static void read_arguments(struct request *request, const arguments *given) {
    const char *linker_path = NULL;
    for (size_t i = 0; i < given->count; i++) {
        const char *option = given->items[i], *value;
        const char *next = i + 1 < given->count ? given->items[i + 1] : NULL;
        if (is_one_of(option, OPTIONS_WITH_VALUE) && i + 1 < given->count) {
            ADD_ARGUMENTS(&request->passed, option, given->items[++i]);
        } else if ((value = after(option, "--merge="))) {
            request->link.merge = merge_mode_named(value);
        } else if (same(option, "--print-flags")) {
            request->only_prints_flags = true;
        } else if ((value = after(option, "-fuse-ld="))) {
            request->link.linker = linker_for(value);
        } else if ((value = after(option, "--ld-path="))) {
            linker_path = value;
        } else if (is_one_of(option, "-ObjC -all_load")) {
            pass_to_linker(request, option, NULL);
        } else if (is_one_of(option, "-force_load -framework -weak_framework")) {
            if (!next)
                fail("argument to '%s' is missing", option);
            pass_to_linker(request, option, given->items[++i]);
        } else if (is_one_of(option, "-bundle -dynamiclib")) {
            request->shared = true;
            APPEND(request->passed, "-shared");
            if (same(option, "-bundle"))
                pass_to_linker(request, option, NULL);
        } else if (is_one_of(option, "-fno-pic -fno-PIC -fno-pie -fno-PIE")) {
            // Position-dependent code makes the linker copy ivar offsets and block classes into
            // the program, where the runtime would not update them. -no-pie still applies.
            APPEND(request->passed, "-fPIE");
        } else {
            observe(request, option, next);
            APPEND(request->passed, option);
        }
    }
    if (linker_path)
        request->link.linker = linker_path;
}

static bool is_for_aarch64(const struct request *request) {
    return request->target &&
           (after(request->target, "aarch64") || after(request->target, "arm64"));
}

static const char *variant_for(const struct request *request) {
    const char *target = request->target;
    if (target && (strstr(target, "apple") || strstr(target, "darwin") ||
                   !(is_for_aarch64(request) || after(target, "x86_64"))))
        fail("there is no runtime for the target '%s'; there is for x86_64-linux-gnu and "
             "aarch64-linux-gnu",
             target);
    if (is_for_aarch64(request))
        return "aarch64";
    if (request->thread)
        return "x86_64-tsan";
    return request->address || request->undefined ? "x86_64-asan" : "x86_64";
}

// What clang does unasked for an Apple target. tests/link/test_defaults.py lists what still
// differs.
static void add_darwin_defaults(arguments *command, const struct request *request) {
    ADD_ARGUMENTS(command, "-Xclang", "-fencode-extended-block-signature", "-Xclang",
                  "-fcompatibility-qualified-id-block-type-checking", "-fmax-type-align=16",
                  "-fsigned-char", "-fno-math-errno", "-fstack-protector",
                  "-fregister-global-dtors-with-atexit",
                  "-fvisibility-inlines-hidden-static-local-var");
    if (!is_for_aarch64(request))
        APPEND(*command, "-mcx16"); // Atomic structures of two words need no library.
}

static arguments default_flags(const struct request *request, const char *prefix) {
    arguments flags = {0};
    ADD_ARGUMENTS(&flags, "-fobjc-runtime=macosx-10.15", "-fblocks", "-fobjc-exceptions",
                  "-fno-plt", request->shared ? "-fPIC" : "-fPIE",
                  "-fdebug-default-version=4", // As on a Mac. valgrind 3.19 cannot read DWARF 5.
                  "-isystem", format("%s/include/quince", prefix));
    // Lets the link step cut out the metadata that it replaces. clang refuses this flag and the
    // next beside -fembed-bitcode.
    if (!request->embeds_bitcode)
        APPEND(flags, "-fdata-sections");
    // From clang 20, code could reach one literal from the address of another, which may move.
    if (is_for_aarch64(request) && !request->embeds_bitcode)
        APPEND(flags, "-mno-global-merge");
    // For ELF, clang finds the class of a CFString literal by loading every declaration of every
    // module, and crashes if a header of the C library was also read as text.
    if (request->has_modules)
        APPEND(flags, "-fno-constant-cfstrings");
    add_darwin_defaults(&flags, request);
    return flags;
}

struct compilation plan_compilation(enum driver_language language, const arguments *given) {
    const char *prefix = installation_prefix(), *compiler = find_compiler();
    struct request request = {.link = {.merge = MERGE_SAFE, .linker = "ld"}};
    APPEND(request.link.compiler, compiler);
    read_arguments(&request, given);
    if (request.target)
        APPEND(request.link.compiler, format("--target=%s", request.target));
    request.link.runtime_folder = format("%s/lib/quince/%s", prefix, variant_for(&request));
    export_link_settings(&request.link);

    // Ours come first, so that the user's override them.
    arguments command = {0}, flags = default_flags(&request, prefix);
    APPEND(command, compiler);
    if (language == DRIVER_CXX)
        APPEND(command, "--driver-mode=g++");
    APPEND(command, "--start-no-unused-arguments");
    append_arguments(&command, &flags);
    arguments remaps = arguments_to_mend_handlers(&request.passed);
    append_arguments(&command, &remaps);
    ADD_ARGUMENTS(&command, format("--ld-path=%s/lib/quince/quince-ld", prefix),
                  "--end-no-unused-arguments");
    append_arguments(&flags, &request.passed);
    append_arguments(&command, &request.passed);
    // The runtime that checks for undefined behaviour is the ASan one, and needs ASan's library.
    if (request.undefined && !request.address && !request.thread && !is_for_aarch64(&request))
        APPEND(command, "-fsanitize=address");
    return (struct compilation){command, flags, is_for_aarch64(&request),
                                request.only_prints_flags};
}
