import Glibc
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
    private var last = (tile: -1, arcs: Arcs(over: Interval(low: 0, high: 0)))

    package init(from origin: Coordinate, in segment: Segment, scratch: Scratch) {
        geo = segment.geo
        self.origin = origin
        point = SIMD3(origin.unitVector)
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        tile.isLocated ? arcs(in: tile).whole : position(of: Self.unknown)
    }

    package func prefetch(_ block: Block) {
        if let word = block.word { geo.prefetchPoints(ofWord: word, groups: block.groups) }
    }

    package func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        guard let word = block.word, block.tile.isLocated else {
            let bounds = bounds(of: block.tile)
            result.low.fill(with: bounds.low)
            result.high.fill(with: bounds.high)
            return result.readOnly
        }
        let arcs = arcs(in: block.tile)
        for group in block.groups {
            result[group: group] = arcs[geo.squaredChords(from: point, toWord: word, group: group).squareRoot()]
        }
        return result.readOnly
    }

    package func value(ofRow row: Int) -> Int {
        geo.location(ofRow: row)?.meters(from: origin) ?? Self.unknown
    }

    @inline(__always)
    private func arcs(in tile: Tile) -> Arcs {
        if last.tile != tile.index { last = (tile.index, Arcs(over: geo.chords(from: point, to: tile))) }
        return last.arcs
    }
}

/// Bounds the arcs of a range of chords. The arc is convex in the chord, so it lies above a tangent and below the
/// secant; across a town those are a metre or so apart, however far away it is.
private struct Arcs {
    /// How far a chord between two points held as floats can be from the true one.
    private static let chordError = 0x1p-21
    /// These cover the rounding of the floats, and of the exact distance to a metre.
    private static let margin = (share: 0x1p-21, meters: 1.0)

    private struct Line {
        let chord, meters, slope: Float

        init(through chord: Double, meters: Double, slope: Double) {
            self.chord = Float(chord)
            self.meters = Float(meters + slope * (Double(self.chord) - chord))
            self.slope = Float(slope)
        }

        @inline(__always)
        subscript(chords: Floats) -> Floats { (chords - chord) * slope + meters }
    }

    let whole: Interval
    private let below, above: Line

    /// - Parameter chords: On a sphere of radius 1.
    init(over chords: Interval) {
        let radius = Location.earthRadiusMeters
        func arc(_ chord: Double) -> Double { 2 * radius * asin(chord / 2) }
        let first = min(max(0, Double(chords.low) - Self.chordError), 2 - Self.chordError)
        let last = min(Double(chords.high) + Self.chordError, 2)
        let (least, greatest) = (arc(first), arc(last))
        let middle = (first + last) / 2
        let tangent = radius / (1 - middle * middle / 4).squareRoot()
        let secant = (greatest - least) / (last - first)
        let slack = greatest * Self.margin.share + Self.margin.meters
        whole = Interval(low: Float(max(0, least - slack)), high: Float(greatest + slack))
        below = Line(through: middle, meters: arc(middle) - tangent * Self.chordError - slack, slope: tangent)
        above = Line(through: first, meters: least + secant * Self.chordError + slack, slope: secant)
    }

    @inline(__always)
    subscript(chords: Floats) -> Bounds {
        // In a tile that spans countries the lines are far apart, and short arcs are better held by their chords.
        let straight: Floats = chords * Float(Location.earthRadiusMeters)
        let bent: Floats = straight * (chords * chords * 0.143 + (1 + 0x1p-18))
        let low = below[chords].greater(straight * (1 - 0x1p-18) - 3)
        return Bounds(low: low.greater(.zero), high: above[chords].lesser(bent + 3))
    }
}
