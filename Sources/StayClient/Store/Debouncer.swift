/// Runs the last of a burst of actions, once there has been a pause.
@MainActor
final class Debouncer {
    let clock: any Clock<Duration>
    let delay: Duration
    private var waiting: Task<Void, Never>?

    init(clock: any Clock<Duration>, delay: Duration) {
        self.clock = clock
        self.delay = delay
    }

    /// Cancels the previous action, even if it has started. The task ends with this one, or when it is replaced.
    @discardableResult
    func schedule(_ action: @escaping @MainActor () async -> Void) -> Task<Void, Never> {
        cancel()
        let task = Task { [clock, delay] in
            try? await clock.sleep(for: delay)
            if !Task.isCancelled { await action() }
        }
        waiting = task
        return task
    }

    func cancel() {
        waiting?.cancel()
        waiting = nil
    }
}
