// --shuffle-loads: finds tests that pass only in the order that the link happened to give.
#pragma once

#include "tool/test/runner.h"

// `results` is from the link's order. Runs its passing tests in several others, and gives each one
// that fails there a failure which says why.
void try_load_orders(struct run_settings settings, struct suite *results);

// `results` is from the seed's order. Says why, for each failure that the order brought about.
void explain_load_order(struct run_settings settings, struct suite *results, long seed);
