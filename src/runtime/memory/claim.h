// Reads the code that an ARC function returns to, for the return-value handshake (R62).
#pragma once

#include "runtime/support/base.h"

#ifdef __x86_64__

// Whether the claim follows the return so closely that no other call fits between them. If one did,
// a caller that never claims could still be relying on the pool.
INLINE bool claim_follows_at_once(uintptr_t claim, uintptr_t returned_to) {
    return claim - returned_to <= 12; // Two register moves and the call.
}

// Whether `code` passes the result of a call straight to one of the functions that claim it.
bool caller_will_claim(const uint8_t *code);

#else

// The compiler marks each claim with mov x29, x29.
INLINE bool caller_will_claim(const void *code) {
    return *(const uint32_t *)code == 0xaa1d03fd;
}

// The marker, and a call that may go through the GOT.
INLINE bool claim_follows_at_once(uintptr_t claim, uintptr_t returned_to) {
    return claim - returned_to <= 16 && caller_will_claim((const void *)returned_to);
}

#endif
