// Which functions of a unit may use something. The answers hold every function that does, and a few
// that do not. The first question takes one quick pass over the unit's code.
#pragma once

#include "tool/code/scope.h"

// Each of these appends the starts of functions, and may repeat one.

// A use may also be through a stub, a slot of the GOT, or a block literal without captures.
void add_users_of_address(struct code_place place, place_vector *users);
void add_users_of_import(struct unit *unit, const char *symbol, place_vector *users);
// These two look in every unit.
void add_users_of_selector(struct scope *scope, const char *selector, place_vector *users);
void add_users_anywhere(struct code_place place, place_vector *users);

// Sorts the places by unit and address, and drops repeats.
place_vector distinct_places(place_vector places);
