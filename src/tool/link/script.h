// Linker scripts, for the files that they bring into a link. Many a libfoo.so is one.
#pragma once

#include "tool/link/arguments.h"

struct script {
    // Its INPUT and GROUP commands as a command line would put them. A file is named as the script
    // has it.
    arguments words;
    bool has_only_inputs;
};

struct script read_script(struct bytes text);
