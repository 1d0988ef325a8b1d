import StayModel
import StayRules

/// Metres from a point along a great circle, bounded from the straight line through the Earth.
package final class DistanceMeasure: Measure {
    /// The value of a row with no location: farther than anywhere.
    package static let unknown = 1 << 30

    private let geo: GeoColumns
    private let origin: Coordinate
    private let point: SIMD3<Float>
    private let buffers: EstimateBuffers

    package init(from origin: Coordinate, in segment: Segment, scratch: Scratch) {
        geo = segment.geo
        self.origin = origin
        point = SIMD3(origin.unitVector)
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        guard tile.isLocated else { return position(of: Self.unknown) }
        let chords = geo.chords(from: point, to: tile)
        return Interval(
            low: Self.leastArc(Floats(repeating: chords.low))[0],
            high: Self.greatestArc(Floats(repeating: chords.high))[0])
    }

    package func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        guard let word = block.word, block.tile.isLocated else {
            let bounds = bounds(of: block.tile)
            result.low.fill(with: bounds.low)
            result.high.fill(with: bounds.high)
            return result.readOnly
        }
        for group in block.groups {
            let chord = geo.squaredChords(from: point, toWord: word, group: group).squareRoot()
            result.low[group: group] = Self.leastArc(chord)
            result.high[group: group] = Self.greatestArc(chord)
        }
        return result.readOnly
    }

    package func value(ofRow row: Int) -> Int {
        geo.location(ofRow: row)?.meters(from: origin) ?? Self.unknown
    }

    // The arc is R · c · asin(h) / h for a chord c = 2h, and asin(h) / h = 1 + h²/6 + 3h⁴/40 + …, which is π/2 at
    // h = 1. The margins cover the rounding of the floats and of the exact distance.

    @inline(__always)
    private static func leastArc(_ chord: Floats) -> Floats {
        (arc(chord, lastTerm: 3.0 / 40) * (1 - 0x1p-18) - 3).greater(.zero)
    }

    @inline(__always)
    private static func greatestArc(_ chord: Floats) -> Floats {
        arc(chord, lastTerm: .pi / 2 - 7.0 / 6) * (1 + 0x1p-18) + 3
    }

    @inline(__always)
    private static func arc(_ chord: Floats, lastTerm: Float) -> Floats {
        let square: Floats = chord * chord * 0.25
        let tail: Floats = square * lastTerm + Float(1.0 / 6)
        let stretch: Floats = square * tail + 1
        return chord * stretch * Float(Location.earthRadiusMeters)
    }
}
