// A program that names nothing of Foundation's gets it all the same, by including the header.
#include "support.h"

#import <Foundation/Foundation.h>

CASE(the_header_links_the_library, "") {
    CHECK([[NSObject new] description]);
}
