// Tells the runner where the process was, when it crashes, exits or is stopped for hanging.
#pragma once

void last_words_start(void);

// An exit is no surprise from now on.
void last_words_expect_exit(void);
