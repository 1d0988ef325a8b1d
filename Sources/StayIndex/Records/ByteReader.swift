import StaySupport

/// Reads what `ByteBuffer` wrote. Past the end it gives zeros and sets `isOverrun`, so it never traps.
package struct ByteReader {
    private let bytes: UnsafeRawBufferPointer
    package private(set) var position = 0
    package private(set) var isOverrun = false

    package init(_ bytes: UnsafeRawBufferPointer) {
        self.bytes = bytes
    }

    package var isAtEnd: Bool { position >= bytes.count }

    @inline(__always)
    package mutating func byte() -> UInt8 {
        guard position < bytes.count else {
            isOverrun = true
            return 0
        }
        defer { position &+= 1 }
        return bytes[position]
    }

    @inline(__always)
    package mutating func number() -> Int {
        var value = 0
        var shift = 0
        while true {
            let next = byte()
            value |= Int(next & 0x7F) &<< shift
            if next < 0x80 { return value }
            shift &+= 7
        }
    }

    @inline(__always)
    package mutating func optionalNumber() -> Int? {
        let stored = number()
        return stored == 0 ? nil : stored &- 1
    }

    /// A run of bytes, after its length.
    @inline(__always)
    package mutating func run() -> UnsafeRawBufferPointer { take(number()) }

    package mutating func string() -> String { String(decoding: run(), as: UTF8.self) }

    @inline(__always)
    package mutating func take(_ count: Int) -> UnsafeRawBufferPointer {
        guard count >= 0, count <= bytes.count &- position else {
            isOverrun = true
            return UnsafeRawBufferPointer(start: nil, count: 0)
        }
        defer { position &+= count }
        return UnsafeRawBufferPointer(start: bytes.baseAddress?.advanced(by: position), count: count)
    }
}

extension ByteBuffer {
    /// Short for small numbers that are not negative, and exact for any.
    package mutating func append(number: Int) {
        append(varint: UInt64(truncatingIfNeeded: number))
    }

    /// `number` is not negative.
    package mutating func append(optionalNumber number: Int?) {
        append(number: number.map { $0 + 1 } ?? 0)
    }

    package mutating func append(run bytes: UnsafeRawBufferPointer) {
        append(number: bytes.count)
        append(contentsOf: bytes)
    }

    package mutating func append(string: String) {
        var string = string
        string.withUTF8 { append(run: UnsafeRawBufferPointer($0)) }
    }
}
