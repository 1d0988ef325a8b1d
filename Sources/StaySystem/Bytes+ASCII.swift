extension Bytes {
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
        let letters = Bytes(literal: lowercase)
        return count == letters.count && indices.allSatisfy { self[$0].lowercased == letters[$0] }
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
