import Glibc

/// Bytes that a reader lends. They last until that reader moves on, so copy what must be kept.
@usableFromInline package typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
    @inlinable package static var empty: Bytes { Bytes(start: nil, count: 0) }

    /// The bytes of a literal, which last for ever.
    @inlinable package init(literal: StaticString) {
        self.init(start: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    @inlinable package var string: String { String(decoding: self, as: UTF8.self) }

    @inlinable package func part(_ range: Range<Int>) -> Bytes { Bytes(rebasing: self[range]) }

    @inlinable package func equals(_ other: Bytes) -> Bool {
        guard count == other.count, let mine = baseAddress, let theirs = other.baseAddress else {
            return count == other.count
        }
        return memcmp(mine, theirs, count) == 0
    }

    /// These bytes without the ASCII white space at either end.
    @inlinable package var trimmed: Bytes {
        var start = 0
        var end = count
        while start < end, self[start].isSpace { start += 1 }
        while start < end, self[end - 1].isSpace { end -= 1 }
        return part(start..<end)
    }

    /// Compares with `lowercase`, ignoring the case of ASCII letters.
    @inlinable package func spells(_ lowercase: StaticString) -> Bool {
        guard count == lowercase.utf8CodeUnitCount else { return false }
        return indices.allSatisfy { self[$0].lowercased == lowercase.utf8Start[$0] }
    }
}

extension UInt8 {
    @inlinable package var isSpace: Bool { self == 0x20 || (self >= 0x09 && self <= 0x0D) }
    @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    @inlinable package var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }

    /// Lets a `switch` over a byte name its cases as characters.
    @_transparent package static func ~= (character: Unicode.Scalar, byte: UInt8) -> Bool {
        character.value == UInt32(byte)
    }
}

extension String {
    /// Lends this string's UTF-8.
    @inlinable package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var contiguous = self
        return try contiguous.withUTF8(body)
    }
}
