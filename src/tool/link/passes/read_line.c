// Finds the linker, and opens what its command line names.
#include "tool/link/link.h"

void read_line(struct link *link) {
    link->linker = find_linker(&link->settings);
    link->line = parse_link_line(&link->given, &link->linker.folders);
}
