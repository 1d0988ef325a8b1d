import Glibc

package func secondsSince1970() -> Int { time(nil) }

/// The time since some fixed moment. It is cheaper to read than `ContinuousClock`.
package func monotonicTime() -> Duration { read(CLOCK_MONOTONIC) }

/// The processor time that the calling thread has used.
package func threadProcessorTime() -> Duration { read(CLOCK_THREAD_CPUTIME_ID) }

private func read(_ clock: clockid_t) -> Duration {
    var time = timespec()
    clock_gettime(clock, &time)
    return Duration(secondsComponent: Int64(time.tv_sec), attosecondsComponent: Int64(time.tv_nsec) * 1_000_000_000)
}
