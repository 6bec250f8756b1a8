// Finds the source lines of a test program's stack frames, in its debug information.
#pragma once

#include "tool/test/suite.h"

typedef VECTOR(struct stack_frame) frame_vector;

// The line of a frame in the user's code. Quince's own libraries and the system's have none.
struct source_line line_of_frame(struct stack_frame frame);

// That of the first frame which has one.
struct source_line line_of_stack(frame_vector frames);

// A line of text for each frame, down to the last one in the user's code, or else to XCTest's.
const char *describe_stack(frame_vector frames);
