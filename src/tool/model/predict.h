// Predicts the image that a linker would make of some objects. docs/commands.md gives the rules.
#pragma once

#include "tool/loader/program.h"

enum linker { LINKER_UNSTATED, LINKER_NONE, LINKER_LD64, LINKER_LLD };
enum choice { CHOICE_DEFAULT, CHOICE_ON, CHOICE_OFF };

struct link_options {
    enum linker linker;
    enum choice merging, relative_lists, executable;
};

const char *linker_name(enum linker linker);

// Takes in one of the linker's own flags. Returns false if it has no bearing on categories.
bool apply_linker_flag(struct link_options *options, const char *flag);

// Every archive member is taken to be linked, as -ObjC links all that matter here.
struct process *predict_link(image_vector objects, struct link_options options);

// In lld_order.c.
image_vector lld_load_order(image_vector objects);
