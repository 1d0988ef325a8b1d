import CLinux
import Glibc
import StaySystem
import Synchronization

/// A bounded queue from one thread to another. A full one makes the sender wait, which keeps memory level.
final class Channel<Element: Sendable>: Sendable {
    private let elements = Mutex<[Element]>([])
    private let filled: Semaphore
    private let vacant: Semaphore

    init(capacity: Int) throws(SystemError) {
        filled = try Semaphore(0)
        vacant = try Semaphore(capacity)
    }

    func send(_ element: Element) {
        vacant.wait()
        elements.withLock { $0.append(element) }
        filled.signal()
    }

    /// Tells the receiver that nothing more will come.
    func close() { filled.signal() }

    /// The next element, waiting for it; nil once the channel is closed and empty.
    func receive() -> Element? {
        filled.wait()
        defer { vacant.signal() }
        return elements.withLock { $0.isEmpty ? nil : $0.removeFirst() }
    }
}

private final class Semaphore: Sendable {
    /// Each read takes one from the count that the kernel keeps, and waits while that is zero.
    private let descriptor: Int32

    init(_ count: Int) throws(SystemError) {
        descriptor = eventfd(UInt32(count), Int32(EFD_SEMAPHORE | EFD_CLOEXEC))
        guard descriptor >= 0 else { throw SystemError("make a semaphore") }
    }

    deinit { Glibc.close(descriptor) }

    func wait() {
        var taken: eventfd_t = 0
        while eventfd_read(descriptor, &taken) != 0 {}
    }

    func signal() { eventfd_write(descriptor, 1) }
}
