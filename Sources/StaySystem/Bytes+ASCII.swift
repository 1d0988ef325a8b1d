extension Bytes {
    /// These bytes without the ASCII white space at either end.
    @inlinable package var trimmed: Bytes {
        var start = 0
        var end = count
        while start < end, self[start].isSpace { start += 1 }
        while start < end, self[end - 1].isSpace { end -= 1 }
        return part(start..<end)
    }

    @inlinable package var isASCII: Bool { place { $0 } == count }

    /// The first place from `start` on that `flags` marks, or else `count`.
    /// - Parameter flags: Takes eight bytes, and sets the top bit of the first that is sought and of none before it.
    @inlinable @inline(__always)
    package func place(from start: Int = 0, flaggedBy flags: (UInt64) -> UInt64) -> Int {
        var offset = start
        while offset < count {
            let found = flags(word(at: offset)) & 0x8080_8080_8080_8080
            if found != 0 { return Swift.min(count, offset &+ found.trailingZeroBitCount >> 3) }
            offset &+= 8
        }
        return count
    }

    /// Compares with `lowercase`, ignoring the case of ASCII letters.
    @inlinable package func spells(_ lowercase: StaticString) -> Bool {
        let letters = Bytes(literal: lowercase)
        return count == letters.count && indices.allSatisfy { self[$0].lowercased == letters[$0] }
    }
}

/// Tests of eight bytes at once, for `Bytes.place(from:flaggedBy:)`.
extension UInt64 {
    @inlinable @inline(__always)
    package func flags(below limit: UInt8) -> UInt64 { (self &- 0x0101_0101_0101_0101 &* UInt64(limit)) & ~self }

    @inlinable @inline(__always)
    package func flags(_ character: Unicode.Scalar) -> UInt64 {
        (self ^ 0x0101_0101_0101_0101 &* UInt64(character.value)).flags(below: 1)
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

extension Bytes {
    /// Empty pieces too.
    @inlinable
    package func forEachPiece(between separator: Unicode.Scalar, _ body: (Bytes) throws -> Void) rethrows {
        var start = 0
        for end in 0...count where end == count || self[end] == UInt8(ascii: separator) {
            try body(part(start..<end))
            start = end + 1
        }
    }
}
