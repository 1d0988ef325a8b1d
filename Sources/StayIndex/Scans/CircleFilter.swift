import Glibc
import StayModel
import StayRules

/// Keeps the rows within some distance of a point. The straight line through the Earth decides all but those at the rim.
package final class CircleFilter: RowFilter {
    private let geo: GeoColumns
    private let origin: Coordinate
    private let meters: Int
    private let point: SIMD3<Float>
    /// On a sphere of radius 1, a chord below `inner` is surely within the distance, and one above `outer` is not.
    private let inner, outer: Float

    package init(around origin: Coordinate, meters: Int, in segment: Segment) {
        geo = segment.geo
        self.origin = origin
        self.meters = meters
        point = SIMD3(origin.unitVector)
        let chord = 2 * sin(min(.pi, Double(meters) / Location.earthRadiusMeters) / 2)
        // Covers the rounding of the floats, and of the distance to a metre.
        let margin = chord * 0x1p-18 + 3 / Location.earthRadiusMeters
        inner = Float(max(0, chord - margin))
        outer = Float(chord + margin)
    }

    package func mayKeep(_ tile: Tile) -> Bool { tile.isLocated && geo.chords(from: point, to: tile).low <= outer }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard mayKeep(tile) else { return rows.fill(with: 0) }
        guard geo.chords(from: point, to: tile).high >= inner else { return }
        let geo = geo
        let point = point
        let within = inner * inner
        let beyond = outer * outer
        for lane in 0..<tile.wordCount where rows[lane] != 0 {
            let word = tile.firstWord + lane
            var squares = InlineArray<8, Floats>(repeating: .zero)
            for group in 0..<8 { squares[group] = geo.squaredChords(from: point, toWord: word, group: group) }
            var inside = lanesMask { squares[$0] .< within }
            (rows[lane] & ~inside & lanesMask { squares[$0] .<= beyond }).forEachBit { bit in
                if geo.location(ofRow: word * 64 + bit)?.meters(from: origin) ?? .max <= meters {
                    inside |= 1 << UInt64(bit)
                }
            }
            rows[lane] &= inside
        }
    }
}
