#pragma once

// Registers the handlers that carry the runtime across fork.
void fork_start(void);
