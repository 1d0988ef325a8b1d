import StayCProcessor
import StaySystem

/// The characters that give 64 bytes of JSON their structure, as a bit for each byte. An escaped one is not among them.
struct JSONBlock {
    static let length = 64

    let quotes, lineEnds: UInt64
    /// Square and curly, outside strings.
    let opening, closing: UInt64
    /// Whether the last byte escapes the one after the block.
    let escapesNext: Bool

    /// - Precondition: `text` has `length` bytes from `offset`, and the first is not escaped.
    @inline(__always)
    init(_ text: Bytes, at offset: Int, isInString: Bool) {
        @inline(__always)
        func matching(_ character: Unicode.Scalar, ignoring: UInt8 = 0) -> UInt64 {
            @inline(__always)
            func part(_ place: Int) -> SIMD16<UInt8> {
                text.load(SIMD16<UInt8>.self, at: offset &+ 16 &* place) | ignoring
            }
            return UInt64(stayedge_matches(part(0), part(1), part(2), part(3), UInt8(ascii: character)))
        }
        var escaped: UInt64 = 0
        var backslashes = matching("\\")
        var escapesNext = false
        while backslashes != 0 {
            let first = backslashes & (0 &- backslashes)
            escaped |= first << 1
            escapesNext = first << 1 == 0
            backslashes &= ~(first | escaped)
        }
        self.escapesNext = escapesNext
        quotes = matching("\"") & ~escaped
        lineEnds = matching("\n") & ~escaped

        // Each bit becomes the parity of the quotes up to it.
        var quoted = quotes
        for step in 0..<6 { quoted ^= quoted &<< (1 &<< UInt64(step)) }
        let structural = (isInString ? quoted : ~quoted) & ~escaped
        opening = matching("{", ignoring: 0x20) & structural
        closing = matching("}", ignoring: 0x20) & structural
    }
}
