/// Up to 4,096 neighbouring listings of one `Market`, in price order: 64 bitmap words of 64 rows.
///
/// A search for one city visits only its tiles, and within a tile each word spans a narrow range of prices.
@usableFromInline
package struct Tile: BitwiseCopyable, Sendable {
    package static let capacity = 64 * 64

    @usableFromInline let storedIndex, storedFirstWord, storedWordCount: Int32
    /// The box around its listings, in millionths of a degree. It is inside out if they have no location.
    let south, north, west, east: Int32

    @inlinable package var index: Int { Int(storedIndex) }
    @inlinable package var firstWord: Int { Int(storedFirstWord) }
    @inlinable package var wordCount: Int { Int(storedWordCount) }
    @inlinable package var words: Range<Int> { firstWord..<firstWord + wordCount }
    @inlinable package var rows: Range<Int> { firstWord * 64..<(firstWord + wordCount) * 64 }
    /// The groups of eight lanes that hold its words.
    @inlinable package var groups: Range<Int> { 0..<(wordCount + 7) >> 3 }
    /// A bit for each of its words.
    @inlinable package var wordMask: UInt64 { ~0 >> UInt64(64 - wordCount) }

    /// Either all of a tile's listings have a location, or none has.
    package var isLocated: Bool { south <= north }

    /// The corners of its box, each a longitude and a latitude.
    package var southWest: SIMD2<Int32> { SIMD2(west, south) }
    package var northEast: SIMD2<Int32> { SIMD2(east, north) }

    /// Other words of the same place.
    @inline(__always)
    func moved(toWord first: Int, count: Int? = nil, index: Int? = nil) -> Tile {
        Tile(
            storedIndex: index.map(Int32.init) ?? storedIndex, storedFirstWord: Int32(truncatingIfNeeded: first),
            storedWordCount: count.map(Int32.init) ?? storedWordCount, south: south, north: north, west: west,
            east: east)
    }
}
