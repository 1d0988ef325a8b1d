/// Reads what `ByteBuffer` wrote. Past the end it gives zeros and sets `isOverrun`, so it never traps.
@usableFromInline
package struct ByteReader {
    @usableFromInline let bytes: Bytes
    @usableFromInline package var position = 0
    @usableFromInline package var isOverrun = false

    @inlinable
    package init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    @inlinable package var isAtEnd: Bool { position >= bytes.count }

    @inlinable @inline(__always)
    package mutating func byte() -> UInt8 {
        guard position < bytes.count else {
            isOverrun = true
            return 0
        }
        defer { position &+= 1 }
        return bytes[position]
    }

    @inlinable @inline(__always)
    package mutating func number() -> Int {
        let first = byte()
        if first < 0x80 { return Int(first) }
        var value = Int(first & 0x7F)
        var shift = 7
        while true {
            let next = byte()
            value |= Int(next & 0x7F) &<< shift
            if next < 0x80 { return value }
            shift &+= 7
        }
    }

    @inlinable @inline(__always)
    package mutating func optionalNumber() -> Int? {
        let stored = number()
        return stored == 0 ? nil : stored &- 1
    }

    /// A run of bytes, after its length.
    @inlinable @inline(__always)
    package mutating func run() -> Bytes { take(number()) }

    package mutating func string() -> String { run().string }

    package mutating func list<Element>(_ element: (inout ByteReader) -> Element) -> [Element] {
        (0..<max(0, min(number(), bytes.count))).map { _ in element(&self) }
    }

    package mutating func strings() -> [String] { list { $0.string() } }

    package mutating func optional<Wrapped>(_ wrapped: (inout ByteReader) -> Wrapped) -> Wrapped? {
        number() == 0 ? nil : wrapped(&self)
    }

    @inlinable @inline(__always)
    package mutating func take(_ count: Int) -> Bytes {
        guard count >= 0, count <= bytes.count &- position else {
            isOverrun = true
            return .empty
        }
        defer { position &+= count }
        return bytes.part(position..<position &+ count)
    }
}

extension ByteBuffer {
    /// Short for small numbers that are not negative, and exact for any.
    @inlinable @inline(__always)
    package mutating func append(number: Int) {
        append(varint: UInt64(truncatingIfNeeded: number))
    }

    /// `number` is not negative.
    package mutating func append(optionalNumber number: Int?) {
        append(number: number.map { $0 + 1 } ?? 0)
    }

    @inlinable
    package mutating func append(run bytes: Bytes) {
        append(number: bytes.count)
        append(contentsOf: bytes)
    }

    package mutating func append(string: String) {
        string.withBytes { append(run: $0) }
    }

    package mutating func append<Element>(list: some Collection<Element>, _ write: (inout ByteBuffer, Element) -> Void)
    {
        append(number: list.count)
        for element in list { write(&self, element) }
    }

    package mutating func append(strings: [String]) { append(list: strings) { $0.append(string: $1) } }

    package mutating func append<Wrapped>(optional: Wrapped?, _ write: (inout ByteBuffer, Wrapped) -> Void) {
        append(list: optional.map { [$0] } ?? [], write)
    }
}
