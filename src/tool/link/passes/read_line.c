// Finds the linker, and opens what its command line names.
#include "tool/link/link.h"
#include "tool/support/text.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// A pipe can be read only once, and the linker may run up to three times.
static void copy_if_piped(struct link *link, struct linker_option *option) {
    const char *path = option->value;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISFIFO(status.st_mode))
        return;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    option->value = write_stand_in(&link->stand_ins, path, read_to_end(descriptor, path));
    close(descriptor);
    const char **word = &option->words.items[option->words.count - 1];
    *word = format("%.*s%s", (int)(strlen(*word) - strlen(path)), *word, option->value);
}

void read_line(struct link *link) {
    link->linker = find_linker(&link->settings);
    FOR_EACH_ITEM (option, link->given)
        if (names_an_input(option))
            copy_if_piped(link, option);
    link->line = parse_link_line(link->given, &link->linker.folders);
    decline_merging(link, link->line.doubt);
}
