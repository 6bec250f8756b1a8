// quince-ld, which clang runs in place of the linker. It adds the runtime and runs the real one.
#include "link/process.h"
#include "link/settings.h"

#include <string.h>

int main(int argc, char **argv) {
    struct link_settings settings = import_link_settings();
    arguments given = expand_response_files(argc - 1, argv + 1), query = {0}, command = {0};
    append_arguments(&query, &settings.compiler);
    PUSH(&query, text_of("-print-prog-name=%s", settings.linker));
    char *linker;
    run_capturing(&query, CAPTURE_OUTPUT, &linker);
    linker[strcspn(linker, "\n")] = 0;
    PUSH(&command, linker);
    bool shared = false, bundle = false, partial = false;
    for (size_t i = 0; i < given.count; i++) {
        const char *argument = given.items[i];
        shared |= same_text(argument, "-shared");
        bundle |= same_text(argument, "-bundle");
        partial |= same_text(argument, "-r");
        if (same_text(argument, "-framework"))
            i++;
        else if (same_text(argument, "-ObjC") || same_text(argument, "-all_load") ||
                 same_text(argument, "-force_load"))
            die("%s is not supported yet", argument);
        else if (!is_one_of(argument, "-bundle -lobjc"))
            PUSH(&command, argument);
    }
    if (partial)
        become_program(&command);
    const char *folder = settings.runtime_folder;
    ADD_ARGUMENTS(&command, text_of("%s/start.o", folder), "--as-needed");
    const char *foundation = text_of("%s/libfoundation-quince.so", folder);
    if (map_file(foundation).data)
        PUSH(&command, foundation);
    ADD_ARGUMENTS(&command, text_of("%s/libobjc-quince.so", folder), "-rpath", folder);
    if (shared && !bundle)
        ADD_ARGUMENTS(&command, "-z", "nodelete");
    if (strstr(linker, "lld"))
        ADD_ARGUMENTS(&command, "-z", "nostart-stop-gc");
    become_program(&command);
}
