import Glibc
import Synchronization

/// A bounded queue from one thread to another. A full one makes the sender wait, which keeps memory level.
final class Channel<Element: Sendable>: Sendable {
    private let elements = Mutex<[Element]>([])
    private let filled = Semaphore(0)
    private let vacant: Semaphore

    init(capacity: Int) { vacant = Semaphore(capacity) }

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

private final class Semaphore: @unchecked Sendable {
    private let handle = UnsafeMutablePointer<sem_t>.allocate(capacity: 1)

    init(_ count: Int) { sem_init(handle, 0, UInt32(count)) }

    deinit {
        sem_destroy(handle)
        handle.deallocate()
    }

    func wait() { while sem_wait(handle) != 0 {} }

    func signal() { sem_post(handle) }
}
