import Synchronization

/// A clock that moves only when it is told to.
final class ManualClock: Clock {
    struct Instant: InstantProtocol {
        var offset = Duration.zero

        func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }
        func duration(to other: Instant) -> Duration { other.offset - offset }
        static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
    }

    private typealias Sleeper = (deadline: Instant, alarm: AsyncStream<Never>.Continuation)

    private let state = Mutex<(now: Instant, sleepers: [Sleeper])>((Instant(), []))
    private let sleeps = Mailbox<Void>()

    var now: Instant { state.withLock { $0.now } }
    var minimumResolution: Duration { .zero }

    func sleep(until deadline: Instant, tolerance: Duration?) async throws {
        let (night, alarm) = AsyncStream<Never>.makeStream()
        state.withLock { $0.sleepers.append((deadline, alarm)) }
        sleeps.post(())
        for await _ in night {}
        try Task.checkCancellation()
    }

    /// Waits until one more sleep has begun.
    func nextSleep() async { await sleeps.take() }

    func advance(by duration: Duration) {
        state.withLock { state in
            state.now = state.now.advanced(by: duration)
            for sleeper in state.sleepers where sleeper.deadline <= state.now { sleeper.alarm.finish() }
        }
    }
}
