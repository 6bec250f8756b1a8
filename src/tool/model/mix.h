// Objects that come with libraries but with no executable mean one of two things: they are all that
// an app is to link, or the objects are what one of the libraries was made from.
#pragma once

#include "tool/model/image.h"

// The library that already has most of what the objects define. Null if there is none.
const struct image *library_made_from(image_vector objects, image_vector libraries);
