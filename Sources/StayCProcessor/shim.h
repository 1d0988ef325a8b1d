// Instructions that Swift has no way to ask for.

/// Asks the processor to start loading a cache line. It never faults.
static inline __attribute__((always_inline)) void stayedge_prefetch(const void *_Nonnull address) {
    // Into the second-level cache, which can wait for more lines at once than the first.
    __builtin_prefetch(address, 0, 2);
}

typedef int stayedge_four_ints __attribute__((ext_vector_type(4)));

/// The sign bits of eight numbers, the first lowest. They come in halves, which every processor passes in registers.
static inline __attribute__((always_inline)) unsigned char stayedge_signs(stayedge_four_ints low,
                                                                          stayedge_four_ints high) {
    typedef _Bool eight_bits __attribute__((ext_vector_type(8)));
    eight_bits bits = __builtin_convertvector(__builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7) < 0, eight_bits);
    return __builtin_bit_cast(unsigned char, bits);
}

typedef unsigned char stayedge_sixteen_bytes __attribute__((ext_vector_type(16)));

typedef unsigned char stayedge_bytes __attribute__((ext_vector_type(64)));
typedef _Bool stayedge_bits __attribute__((ext_vector_type(64)));

/// A bit for each of 64 bytes, the first lowest: whether it is `sought`.
static inline __attribute__((always_inline)) unsigned long stayedge_matches(
    stayedge_sixteen_bytes first, stayedge_sixteen_bytes second, stayedge_sixteen_bytes third,
    stayedge_sixteen_bytes fourth, unsigned char sought) {
    struct { stayedge_sixteen_bytes parts[4]; } joined = {{first, second, third, fourth}};
    stayedge_bytes bytes = __builtin_bit_cast(stayedge_bytes, joined);
    return __builtin_bit_cast(unsigned long, __builtin_convertvector(bytes == sought, stayedge_bits));
}

typedef float stayedge_four_floats __attribute__((ext_vector_type(4)));

static inline __attribute__((always_inline)) stayedge_four_floats stayedge_roots(stayedge_four_floats squares) {
    return __builtin_elementwise_sqrt(squares);
}

typedef unsigned short stayedge_eight_shorts __attribute__((ext_vector_type(8)));

/// A bit for each of sixteen numbers, the first lowest: whether it is no more than `limit`.
static inline __attribute__((always_inline)) unsigned short stayedge_at_most(stayedge_eight_shorts low,
                                                                             stayedge_eight_shorts high,
                                                                             unsigned short limit) {
    typedef _Bool sixteen_bits __attribute__((ext_vector_type(16)));
    typedef unsigned short sixteen_shorts __attribute__((ext_vector_type(16)));
    sixteen_shorts all = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return __builtin_bit_cast(unsigned short, __builtin_convertvector(all <= limit, sixteen_bits));
}
