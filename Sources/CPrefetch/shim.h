/// Asks the processor to start loading a cache line. It never faults. Swift has no way to say this.
static inline __attribute__((always_inline)) void stayedge_prefetch(const void *_Nonnull address) {
    __builtin_prefetch(address);
}
