import Synchronization

/// A bounded queue from one thread to another. A full one makes the sender wait, which keeps memory level.
package final class Channel<Element: Sendable>: Sendable {
    private let elements = Mutex<[Element]>([])
    private let filled: Semaphore
    private let vacant: Semaphore

    package init(capacity: Int) throws(SystemError) {
        filled = try Semaphore(0)
        vacant = try Semaphore(capacity)
    }

    package func send(_ element: Element) {
        vacant.wait()
        elements.withLock { $0.append(element) }
        filled.signal()
    }

    /// Tells the receiver that nothing more will come.
    package func close() { filled.signal() }

    /// The next element, waiting for it; nil once the channel is closed and empty.
    package func receive() -> Element? {
        filled.wait()
        defer { vacant.signal() }
        return elements.withLock { $0.isEmpty ? nil : $0.removeFirst() }
    }
}
