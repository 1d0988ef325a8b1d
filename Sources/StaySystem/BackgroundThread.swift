import Glibc

/// A thread for long or blocking work. It runs to its end whether or not anyone joins it.
package final class BackgroundThread {
    private final class Work {
        let name: String
        let body: @Sendable () -> Void

        init(name: String, body: @escaping @Sendable () -> Void) {
            self.name = name
            self.body = body
        }
    }

    private var thread: pthread_t?

    /// SIGUSR1 is among them only to keep it from the handler that libfcgi installs.
    package static var serverSignals: sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        for number in [SIGTERM, SIGINT, SIGHUP, SIGUSR1] { sigaddset(&set, number) }
        return set
    }

    /// - Parameter name: Shown by `top -H`; at most 15 bytes.
    package init(name: String, _ body: @escaping @Sendable () -> Void) throws(SystemError) {
        let work = Unmanaged.passRetained(Work(name: name, body: body))
        // It inherits this mask, so that it takes no signal that is meant for a server, even one that starts later.
        var blocked = Self.serverSignals
        var usual = sigset_t()
        pthread_sigmask(SIG_BLOCK, &blocked, &usual)
        defer { pthread_sigmask(SIG_SETMASK, &usual, nil) }
        var created = pthread_t()
        let code = pthread_create(
            &created, nil,
            { argument in
                guard let argument else { return nil }
                let work = Unmanaged<Work>.fromOpaque(argument).takeRetainedValue()
                nameCurrentThread(work.name)
                work.body()
                return nil
            }, work.toOpaque())
        guard code == 0 else {
            work.release()
            throw SystemError("start the \(name) thread", code: code)
        }
        thread = created
    }

    deinit {
        if let thread { pthread_detach(thread) }
    }

    /// Waits for the work to end.
    package func join() {
        if let thread { pthread_join(thread, nil) }
        thread = nil
    }
}

/// Runs both: on two threads if `isWanted` and one can be had, and otherwise in turn.
/// - Precondition: Neither changes what the other uses, but under a lock.
package func inParallel(if isWanted: Bool, _ first: () -> Void, _ second: () -> Void) {
    withoutActuallyEscaping(second) { second in
        // The thread must hold nothing of the closure once it has been joined.
        nonisolated(unsafe) var lent: (() -> Void)? = second
        let thread = isWanted ? try? BackgroundThread(name: "index") { lent.take()?() } : nil
        first()
        thread?.join()
        lent.take()?()
    }
}

private func nameCurrentThread(_ name: String) {
    let descriptor = open("/proc/thread-self/comm", O_WRONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return }
    _ = write(descriptor, name, name.utf8.count)
    close(descriptor)
}
