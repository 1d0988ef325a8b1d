import StaySupport
import Testing

@testable import StayIndex

struct OutlineTests {
    /// Corners on a coarse lattice give level and upright sides, and points that lie on sides and on the grid's lines.
    @Test(arguments: [1, 64, 1_000])
    func theGridAgreesWithCountingCrossings(spacing: Int) {
        var random = SeededRandom(seed: UInt64(spacing))
        func point(within reach: Int, by step: Int) -> SIMD2<Int> {
            SIMD2<Int>.random(in: -reach...reach, using: &random) &* step
        }
        var insideCount = 0
        for cornerCount in 3...24 {
            let corners = (0..<cornerCount).map { _ in point(within: 4, by: 8 * spacing) }
            let outline = Outline(corners)
            for _ in 0..<200 {
                let probe = point(within: 36, by: spacing)
                let crossings = zip(corners, corners.dropFirst() + corners.prefix(1)).count { one, other in
                    let low = one.y < other.y ? one : other
                    let high = one.y < other.y ? other : one
                    return low.y <= probe.y && probe.y < high.y
                        && (probe.x - low.x) * (high.y - low.y) < (probe.y - low.y) * (high.x - low.x)
                }
                #expect(outline.contains(x: probe.x, y: probe.y) == (crossings % 2 == 1), "\(probe) in \(corners)")
                insideCount += crossings % 2
            }
        }
        #expect(insideCount > 500)
    }
}
