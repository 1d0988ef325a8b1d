#include "CXXHash.h"

// Compiled in, so that it uses this build's vector instructions and costs no library at start.
#define XXH_INLINE_ALL
#ifdef STAYEDGE_HASWELL
#include <immintrin.h>
#define XXH_VECTOR XXH_AVX2
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#endif
#include <xxhash.h>

uint64_t stayedge_xxh3(const void *bytes, size_t count, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, count, seed);
}

#ifdef STAYEDGE_HASWELL
#pragma clang attribute pop
#endif
