import StaySystem

/// A dictionary whose keys are a `ByteSet`.
@usableFromInline
package final class ByteTable<Element> {
    @usableFromInline var keys = ByteSet()
    @usableFromInline var elements = ContiguousArray<Element>()

    @inlinable package init() {}

    @inlinable package var count: Int { keys.count }

    @inlinable @inline(__always)
    package subscript(key: Bytes) -> Element? {
        guard let number = keys.number(of: key) else { return nil }
        return elements[number]
    }

    /// - Precondition: `key` is not in the table.
    @inlinable
    package func insert(_ element: Element, for key: Bytes) {
        _ = keys.insert(key)
        elements.append(element)
    }
}
