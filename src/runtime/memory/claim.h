// Reads the code that an ARC function returns to, for the return-value handshake (R62).
#pragma once

#include "runtime/support/base.h"

#ifdef __x86_64__

// Whether the claim follows the return so closely that no other call fits between them. If one did,
// a caller that never claims could still be relying on the pool.
INLINE bool claim_follows_at_once(uintptr_t claim, uintptr_t returned_to) {
    return claim - returned_to <= 12; // Two register moves and the call.
}

// For an instruction that ends in an offset from its own end.
INLINE const uint8_t *relative_target(const uint8_t *end) {
    int32_t offset;
    memcpy(&offset, end - sizeof offset, sizeof offset);
    return end + offset;
}

// The GOT slot that a call at `code` goes through, directly or by the PLT, or null. It reads only
// instructions that are about to run.
INLINE void *const *slot_of_call(const uint8_t *code) {
    if (code[0] == 0xff && code[1] == 0x15) // call *slot(%rip)
        return (void *const *)relative_target(code + 6);
    if (code[0] != 0xe8) // call
        return NULL;
    code = relative_target(code + 5);
    code += code[0] == 0xf3 && code[1] == 0x0f && code[2] == 0x1e ? 4 : 0; // endbr64
    code += code[0] == 0xf2;                                               // bnd
    return code[0] == 0xff && code[1] == 0x25 ? (void *const *)relative_target(code + 6) : NULL;
}

// It misses an image's very first claim, if the loader binds that call lazily.
INLINE bool caller_will_claim(const uint8_t *code) {
    for (int moves = 0; moves < 2 && (code[0] | 1) == 0x49 && code[1] == 0x89 && code[2] >= 0xc0;
         moves++)
        code += 3;
    void *const *slot = slot_of_call(code);
    const void *callee = slot && (uintptr_t)slot % sizeof *slot == 0 ? LOAD_RELAXED(*slot) : NULL;
    return callee == objc_retainAutoreleasedReturnValue ||
           callee == objc_claimAutoreleasedReturnValue ||
           callee == objc_unsafeClaimAutoreleasedReturnValue;
}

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
