#pragma once

#include "runtime/support/lock.h"

void sync_at_fork(enum fork_phase phase);
