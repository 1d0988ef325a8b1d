// A contended Swift Mutex changes hands inside the runtime and the kernel, where ThreadSanitizer cannot see it, and
// so whatever it guards is reported as a race. These wrappers, put in by the linker, announce each such hand-over.
#include <sanitizer/tsan_interface.h>
#include <stdbool.h>
#include <stdint.h>

#define SWIFT __attribute__((swiftcall))
#define SELF __attribute__((swift_context)) void *
#define SYMBOL(side, method) __asm__("__" side "_$s15Synchronization12_MutexHandleV" method)

SWIFT void real_lock(uint32_t thread, SELF mutex) SYMBOL("real", "9_lockSlowyys6UInt32VF");
SWIFT void lock(uint32_t thread, SELF mutex) SYMBOL("wrap", "9_lockSlowyys6UInt32VF");
SWIFT bool real_try_lock(SELF mutex) SYMBOL("real", "12_tryLockSlowSbyF");
SWIFT bool try_lock(SELF mutex) SYMBOL("wrap", "12_tryLockSlowSbyF");
SWIFT void real_unlock(SELF mutex) SYMBOL("real", "11_unlockSlowyyF");
SWIFT void unlock(SELF mutex) SYMBOL("wrap", "11_unlockSlowyyF");

SWIFT void lock(uint32_t thread, SELF mutex) {
    real_lock(thread, mutex);
    __tsan_acquire(mutex);
}

SWIFT bool try_lock(SELF mutex) {
    bool is_locked = real_try_lock(mutex);
    if (is_locked) __tsan_acquire(mutex);
    return is_locked;
}

SWIFT void unlock(SELF mutex) {
    __tsan_release(mutex);
    real_unlock(mutex);
}

// The server shares the fuzzer's build, and so links libFuzzer, which asks for this. The fuzzer has the real one.
__attribute__((weak)) int LLVMFuzzerTestOneInput(const unsigned char *data, unsigned long size) { return 0; }
