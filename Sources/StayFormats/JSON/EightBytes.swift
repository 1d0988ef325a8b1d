import StaySystem

/// Eight bytes of text, examined at once with ordinary arithmetic.
struct EightBytes {
    private static let ones: UInt64 = 0x0101_0101_0101_0101

    private let bits: UInt64

    /// - Precondition: `text` has eight bytes from `offset`.
    init(_ text: Bytes, at offset: Int) {
        bits = text.load(UInt64.self, at: offset)
    }

    /// How many of the bytes are `character`, with the bits of `ignoring` taken as set.
    func count(of character: Unicode.Scalar, ignoring: UInt8 = 0) -> Int {
        let differences = (bits | Self.ones &* UInt64(ignoring)) ^ Self.ones &* UInt64(character.value)
        let low = Self.ones &* 0x7F
        // The top bit of each byte, exactly where that byte is zero.
        let matches = ~(((differences & low) &+ low) | differences | low)
        return Int(truncatingIfNeeded: ((matches >> 7) &* Self.ones) >> 56)
    }
}
