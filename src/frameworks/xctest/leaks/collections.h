// What Foundation's collections hold, for the search for retain cycles.
#pragma once

#import <Foundation/Foundation.h>

// The public class that stands for the collection's, or null for any other object.
const char *collection_name(id object);

// Calls `visit` once for each reference by which the collection retains an object.
void collection_visit(id object, void (^visit)(id member));
