// `quince run`: compile, link and run.
#include "tool/cli/command.h"
#include "tool/link/absent.h"
#include "tool/link/driver.h"
#include "tool/link/process.h"
#include "tool/link/settings.h"
#include "tool/support/text.h"

#include <stdio.h>
#include <string.h>

static const char *extension_of(const char *argument) {
    return argument[0] == '-' ? "" : path_extension(argument);
}

// The program is named after its first source file, so that its messages make sense.
static const char *program_name(const arguments *given) {
    for (size_t i = 0; i < given->count; i++) {
        const char *name = path_name(given->items[i]);
        const char *extension = extension_of(given->items[i]);
        if (extension != name && is_one_of(extension, ".m .mm .M .c .cc .cpp .cxx .o"))
            return format("%.*s", (int)(extension - name), name);
    }
    return "program";
}

static enum driver_language language_of(const arguments *given) {
    for (size_t i = 0; i < given->count; i++)
        if (is_one_of(extension_of(given->items[i]), ".mm .M .cc .cpp .cxx .C"))
            return DRIVER_CXX;
    return DRIVER_C;
}

static int compile_and_run(int argc, char **argv) {
    int separator = 1;
    while (separator < argc && !same(argv[separator], "--"))
        separator++;
    if (separator == 1) {
        fputs("quince run: no files given; see 'quince run --help'\n", stderr);
        return EXIT_BAD_INPUT;
    }
    fail_as_a_compiler();
    arguments given = expand_response_files(separator - 1, argv + 1);
    const char *program = format("%s/%s", make_scratch_folder(NULL), program_name(&given));
    ADD_ARGUMENTS(&given, "-o", program);
    struct compilation compilation = plan_compilation(language_of(&given), &given);
    int status = run_compiler(&compilation.command);
    if (status != 0)
        return status;

    arguments command = {0};
    if (compilation.is_for_aarch64)
        ADD_ARGUMENTS(&command, "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu");
    APPEND(command, program);
    add_arguments(&command, (const char *const *)argv + separator + (separator < argc));
    return run_program(&command);
}

const struct command run_command = {
    .name = "run",
    .summary = "compile, link and run a program",
    .run = compile_and_run,
    .arguments = "[CC OPTIONS] FILE... [-- ARGUMENTS]",
    .description = "Builds the files as 'quince cc' would, in a temporary folder, and runs the\n"
                   "program with the arguments after '--'. Exits with the program's status.\n",
    .examples = "  quince run hello.m\n"
                "  quince run -fobjc-arc -fsanitize=address main.m Person.m -- --verbose\n",
};
