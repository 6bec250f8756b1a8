// How `quince test` talks to a test program, whose main function is XCTest's.
//
// The program inherits a SOCK_SEQPACKET socket. A message is one byte for its kind, then fields
// that each end in a zero byte. The program prints the lines of test cases itself, so that they
// stand in order with what the tests print. The runner prints those of suites, since a suite may
// span several processes.
//
// A class is known by its name, and a test by an id that is unique within its class.
#pragma once

// Holds "VERSION:DESCRIPTOR".
#define TEST_CHANNEL_VARIABLE "QUINCE_TEST_CHANNEL"
// Set, to anything, to fail tests that leave a retain cycle.
#define TEST_LEAKS_VARIABLE "QUINCE_TEST_LEAKS"
// Set to have a program that crashes still write its coverage counts.
#define TEST_COVERAGE_VARIABLE "QUINCE_TEST_COVERAGE"

enum { TEST_CHANNEL_VERSION = 1, TEST_MESSAGE_LIMIT = 96 * 1024, TEST_FRAME_LIMIT = 64 };

// A frame is three fields: the function's name, the image's path, which is empty for the program
// itself, and the address within that file, in hexadecimal.
enum test_message {
    // From the runner.
    TEST_LIST = 'l',     // Asks for TEST_CLASS and TEST_CASE messages, then TEST_READY.
    TEST_SELECT = 's',   // id. The next TEST_RUN runs only the tests that were selected.
    TEST_RUN = 'r',      // class. TEST_READY follows when it is done.
    TEST_LOCATION = 'p', // file, line. Answers TEST_LOCATE; the file is empty if it is unknown.
    TEST_QUIT = 'q',

    // From the program.
    TEST_READY = 'R',
    TEST_CLASS = 'C',     // class, the name of its suite
    TEST_CASE = 'T',      // id, the name that its lines show, class, method
    TEST_STARTED = 'S',   // id, the frame of its method
    TEST_ALLOWANCE = 'A', // seconds: what the running test may take
    TEST_FAILURE = 'F',   // id or nothing, file, line, message, details, "unexpected" or nothing
    TEST_FINISHED = 'D',  // id, "passed", "failed" or "skipped", nanoseconds, why it was skipped
    TEST_LOCATE = 'P',    // frames: asks for the first that lies in the user's source
    TEST_DYING = 'X',     // the signal or 0, frames
};
