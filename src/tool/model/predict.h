// Predicts the image that a linker would make of some objects. docs/linkers.md gives the rules.
#pragma once

#include "tool/model/program.h"

enum linker { LINKER_UNSTATED, LINKER_NONE, LINKER_LD64, LINKER_LLD, LINKER_APPLE };
enum choice { CHOICE_DEFAULT, CHOICE_ON, CHOICE_OFF };

struct link_options {
    enum linker linker;
    enum choice merging, relative_lists, executable;
};

const char *linker_name(enum linker linker);

// Takes in one of the linker's own flags. Returns false if it has no bearing on categories.
bool apply_linker_flag(struct link_options *options, const char *flag);

// The program's planned process, with the image that this link would make. Every archive member is
// taken to be linked, as -ObjC links all that matter here.
struct process *predict_process(const struct program *program, struct link_options options);

// The classes whose categories Apple's current linker has not been seen to merge or to leave.
string_vector unseen_shapes(image_vector objects);

// In lld_order.c.
image_vector lld_load_order(image_vector objects);
