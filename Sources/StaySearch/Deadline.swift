import Glibc

/// When a search must give up. Long loops call `check`, so that one costly query cannot hold a thread.
package final class Deadline {
    package struct Exceeded: Error {}

    private let end: Duration
    private var calls = 0

    package init(after limit: Duration) {
        end = Self.now + limit
    }

    /// Reads the clock on every eighth call, since the work between two calls can be shorter than reading it.
    @inline(__always)
    func check() throws(Exceeded) {
        defer { calls &+= 1 }
        if calls & 7 == 0, Self.now >= end { throw Exceeded() }
    }

    private static var now: Duration {
        var time = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return Duration(secondsComponent: Int64(time.tv_sec), attosecondsComponent: Int64(time.tv_nsec) * 1_000_000_000)
    }
}
