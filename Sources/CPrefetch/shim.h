/// Asks the processor to start loading a cache line. It never faults. Swift has no way to say this.
static inline __attribute__((always_inline)) void stayedge_prefetch(const void *_Nonnull address) {
    // Into the second-level cache, which can wait for more lines at once than the first.
    __builtin_prefetch(address, 0, 2);
}
