// Times C and C++ initializers for `quince trace`. The loader calls them, so each entry of an
// image's .init_array is pointed at a thunk that records the call.
#pragma once

// Does that to every image that has not had it yet, with or without Objective-C. Only a constructor
// may call this: the loader's lock then keeps other threads from loading or unloading.
void trace_constructors(void);
