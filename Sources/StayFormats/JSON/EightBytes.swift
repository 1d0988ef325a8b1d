import StaySystem

/// Eight bytes of text, examined at once with ordinary arithmetic. A set of them is the lowest bit of each.
struct EightBytes {
    private static let ones: UInt64 = 0x0101_0101_0101_0101

    private let bits: UInt64

    /// - Precondition: `text` has eight bytes from `offset`.
    init(_ text: Bytes, at offset: Int) {
        bits = text.load(UInt64.self, at: offset).littleEndian
    }

    /// The bytes that are `character`, with the bits of `ignoring` taken as set.
    func matching(_ character: Unicode.Scalar, ignoring: UInt8 = 0) -> UInt64 {
        let differences = (bits | Self.ones &* UInt64(ignoring)) ^ Self.ones &* UInt64(character.value)
        let low = Self.ones &* 0x7F
        return ~(((differences & low) &+ low) | differences | low) >> 7
    }

    /// The bytes outside strings, after so many earlier quotes. None of the eight may be an escape.
    func unquoted(after quotes: Int) -> UInt64 {
        // The product has in each byte the number of quotes up to it.
        ~((matching("\"") &+ UInt64(quotes & 1)) &* Self.ones) & Self.ones
    }

    static func count(_ set: UInt64) -> Int { Int(truncatingIfNeeded: (set &* ones) >> 56) }
}
