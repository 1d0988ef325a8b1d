import Glibc

/// A view of bytes that something else owns: a reader's window, a segment, or an array lent to a closure.
///
/// Every access is bounds-checked. It does not keep its owner alive, so whatever lends one says how long it lasts.
@usableFromInline
package struct Bytes: RandomAccessCollection, BitwiseCopyable, @unchecked Sendable {
    /// For the files that call C.
    @usableFromInline package let unsafeBuffer: UnsafeBufferPointer<UInt8>

    @inlinable
    package init(unsafe buffer: UnsafeBufferPointer<UInt8>) {
        unsafeBuffer = buffer
    }

    @inlinable
    package init(unsafeStart start: UnsafeRawPointer?, count: Int) {
        self.init(unsafe: UnsafeBufferPointer(start: start?.assumingMemoryBound(to: UInt8.self), count: count))
    }

    /// The bytes of a literal, which last for ever.
    @inlinable
    package init(literal: StaticString) {
        self.init(unsafeStart: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    /// The same bytes, counted from zero.
    @inlinable
    package init(rebasing slice: Slice<Bytes>) {
        // `Slice.indices` cannot be inlined, and would look up its generic type each time.
        self = slice.base.part(slice.startIndex..<slice.endIndex)
    }

    @inlinable package static var empty: Bytes { Bytes(unsafeStart: nil, count: 0) }

    @inlinable package var startIndex: Int { 0 }
    @inlinable package var endIndex: Int { unsafeBuffer.count }
    @inlinable package var count: Int { unsafeBuffer.count }

    @inlinable
    package subscript(position: Int) -> UInt8 {
        precondition(UInt(bitPattern: position) < UInt(bitPattern: count))
        return unsafeBuffer[position]
    }

    @inlinable
    package func part(_ range: Range<Int>) -> Bytes {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return Bytes(unsafe: UnsafeBufferPointer(rebasing: unsafeBuffer[range]))
    }

    /// The value whose bytes start at `offset`, however they are aligned.
    @inlinable
    package func load<Value: BitwiseCopyable>(_ type: Value.Type, at offset: Int = 0) -> Value {
        precondition(offset >= 0 && offset <= count &- MemoryLayout<Value>.size)
        return UnsafeRawBufferPointer(unsafeBuffer).loadUnaligned(fromByteOffset: offset, as: type)
    }

    /// Up to eight bytes from `offset`, the first lowest, with zeros for those past the end.
    @inlinable @inline(__always)
    package func word(at offset: Int) -> UInt64 {
        let left = count &- offset
        guard left < 8 else { return load(UInt64.self, at: offset).littleEndian }
        guard left > 0 else { return 0 }
        if count >= 8 {
            return load(UInt64.self, at: count &- 8).littleEndian &>> UInt64(truncatingIfNeeded: 64 &- 8 &* left)
        }
        guard left < 4 else {
            let last =
                UInt64(load(UInt32.self, at: count &- 4).littleEndian) &<< UInt64(truncatingIfNeeded: 8 &* left &- 32)
            return last | UInt64(load(UInt32.self, at: offset).littleEndian)
        }
        let middle = UInt64(self[offset &+ left >> 1]) &<< UInt64(truncatingIfNeeded: 8 &* (left >> 1))
        return UInt64(self[offset]) | middle | UInt64(self[count &- 1]) &<< UInt64(truncatingIfNeeded: 8 &* left &- 8)
    }

    /// Where a byte first is from `start` on, or else `count`.
    @inlinable
    package func place(of byte: Unicode.Scalar, from start: Int = 0) -> Int {
        let rest = part(start..<count).unsafeBuffer
        guard let first = rest.baseAddress, let found = memchr(first, Int32(byte.value), rest.count) else {
            return count
        }
        return start &+ (UnsafeRawPointer(found) - UnsafeRawPointer(first))
    }

    /// Negative, zero or positive as these bytes sort before, with or after `other`.
    @inlinable
    package func compare(_ other: Bytes) -> Int {
        guard let mine = unsafeBuffer.baseAddress, let theirs = other.unsafeBuffer.baseAddress else {
            return count - other.count
        }
        let order = memcmp(mine, theirs, Swift.min(count, other.count))
        return order == 0 ? count - other.count : Int(order)
    }

    @inlinable package func equals(_ other: Bytes) -> Bool { count == other.count && compare(other) == 0 }

    /// Whether both are the very same memory. Neither is read.
    @inlinable package func isIdentical(to other: Bytes) -> Bool {
        count == other.count && unsafeBuffer.baseAddress == other.unsafeBuffer.baseAddress
    }

    @inlinable package var array: [UInt8] { Array(unsafeBuffer) }
    @inlinable package var string: String { String(decoding: unsafeBuffer, as: UTF8.self) }

    @inlinable
    package func withContiguousStorageIfAvailable<Result>(
        _ body: (UnsafeBufferPointer<UInt8>) throws -> Result
    ) rethrows -> Result? {
        try body(unsafeBuffer)
    }
}

/// As `Bytes`, for whoever may write to them.
@usableFromInline
package struct MutableBytes {
    @usableFromInline package let unsafeBuffer: UnsafeMutableBufferPointer<UInt8>

    @inlinable
    package init(unsafe buffer: UnsafeMutableBufferPointer<UInt8>) {
        unsafeBuffer = buffer
    }

    @inlinable package var count: Int { unsafeBuffer.count }
    @inlinable package var readOnly: Bytes { Bytes(unsafe: UnsafeBufferPointer(unsafeBuffer)) }

    @inlinable
    package subscript(position: Int) -> UInt8 {
        get { readOnly[position] }
        nonmutating set {
            precondition(UInt(bitPattern: position) < UInt(bitPattern: count))
            unsafeBuffer[position] = newValue
        }
    }

    @inlinable
    package func part(_ range: Range<Int>) -> MutableBytes {
        MutableBytes(unsafe: UnsafeMutableBufferPointer(mutating: readOnly.part(range).unsafeBuffer))
    }

    /// Overwrites the start with as much of `source` as fits, and returns how much that was. The two may overlap.
    @inlinable @discardableResult
    package func fill(from source: Bytes) -> Int {
        guard let target = unsafeBuffer.baseAddress, let start = source.unsafeBuffer.baseAddress else { return 0 }
        let length = min(count, source.count)
        memmove(target, start, length)
        return length
    }
}

/// Lends the bytes of `value` as it lies in memory.
@inlinable
package func withBytes<Value: BitwiseCopyable, Result>(of value: Value, _ body: (Bytes) throws -> Result) rethrows
    -> Result
{
    try withUnsafeBytes(of: value) { try body(Bytes(unsafeStart: $0.baseAddress, count: $0.count)) }
}

extension Array where Element: BitwiseCopyable {
    /// Lends the elements as they lie in memory.
    @inlinable
    package func withBytes<Result, Failure>(_ body: (Bytes) throws(Failure) -> Result) throws(Failure) -> Result {
        try withUnsafeBufferPointer { elements throws(Failure) in
            try body(Bytes(unsafeStart: elements.baseAddress, count: elements.count * MemoryLayout<Element>.stride))
        }
    }
}

extension ArraySlice<UInt8> {
    @inlinable
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBufferPointer { try body(Bytes(unsafe: $0)) }
    }
}

extension [UInt8] {
    @inlinable
    package mutating func withMutableBytes<Result>(_ body: (MutableBytes) throws -> Result) rethrows -> Result {
        try withUnsafeMutableBufferPointer { try body(MutableBytes(unsafe: $0)) }
    }
}

extension String {
    /// Lends this string's UTF-8.
    @inlinable
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var contiguous = self
        return try contiguous.withUTF8 { try body(Bytes(unsafe: $0)) }
    }
}
