/// A polygon in whole billionths of a degree, which tells exactly, by the even-odd rule, whether it holds a point.
///
/// A grid of 64 by 64 cells lies over it. Only in a cell that a side passes through is a point held against any side.
struct Outline {
    /// A side, from its southern end.
    private struct Side {
        let x, y, width, height: Int

        /// Whether a line due east from the point crosses it. It holds its southern end, but not its northern.
        @inline(__always)
        func isCrossed(x pointX: Int, y pointY: Int) -> Bool {
            pointY >= y && pointY - y < height
                && Int128(pointX - x) * Int128(height) < Int128(pointY - y) * Int128(width)
        }

        /// To within one unit.
        /// - Precondition: It is not level.
        func x(atY pointY: Int) -> Int { x + Int(Double(pointY - y) * Double(width) / Double(height)) }
    }

    /// One row of the grid, with a bit for each cell.
    private struct Band {
        var cut: UInt64 = 0
        /// Of the cells that are not cut.
        var inside: UInt64 = 0
        /// Those that reach into it, in `sidesByBand`.
        var sides = 0..<0
    }

    let west, east, south, north: Int
    private let columnShift, bandShift: Int
    private var bands = [Band](repeating: Band(), count: 64)
    private var sidesByBand: [Side] = []

    /// - Precondition: There are corners.
    init(_ corners: [SIMD2<Int>]) {
        let least = corners.reduce(corners[0], pointwiseMin)
        let most = corners.reduce(corners[0], pointwiseMax)
        west = least.x
        south = least.y
        east = most.x
        north = most.y
        columnShift = Int.bitWidth - ((east - west) / 64).leadingZeroBitCount
        bandShift = Int.bitWidth - ((north - south) / 64).leadingZeroBitCount
        let sides = corners.indices.map { index in
            let one = corners[index]
            let other = corners[(index + 1) % corners.count]
            let low = one.y < other.y ? one : other
            let high = one.y < other.y ? other : one
            return Side(x: low.x, y: low.y, width: high.x - low.x, height: high.y - low.y)
        }
        var counts = [Int](repeating: 0, count: bands.count)
        for side in sides where side.height > 0 {
            for band in bands(reachedBy: side) { counts[band] += 1 }
        }
        var start = 0
        for band in bands.indices {
            bands[band].sides = start..<start
            start += counts[band]
        }
        sidesByBand = Array(repeating: sides[0], count: start)
        for side in sides { add(side) }
    }

    @inline(__always)
    func contains(x: Int, y: Int) -> Bool {
        guard x >= west, x < east, y >= south, y < north else { return false }
        let cell = cell(x: x, y: y)
        guard cell.isCut == 1 else { return cell.isInside == 1 }
        var isInside = false
        for side in bands[(y - south) &>> bandShift].sides {
            isInside = isInside != sidesByBand[side].isCrossed(x: x, y: y)
        }
        return isInside
    }

    /// Each is 1 or 0. Whether a cell that is cut is inside means nothing.
    /// - Precondition: The point is within the outline's box.
    @inline(__always)
    func cell(x: Int, y: Int) -> (isCut: UInt64, isInside: UInt64) {
        let band = bands[(y &- south) &>> bandShift]
        let column = UInt64(truncatingIfNeeded: (x &- west) &>> columnShift)
        return (band.cut &>> column & 1, band.inside &>> column & 1)
    }

    /// False only if the whole box is on one side of the outline.
    func mayCut(xs: ClosedRange<Int>, ys: ClosedRange<Int>) -> Bool {
        guard xs.overlaps(west...east), ys.overlaps(south...north) else { return false }
        let cells = cells(from: xs.lowerBound, through: xs.upperBound)
        let reach = ys.clamped(to: south...north)
        return ((reach.lowerBound - south) >> bandShift...(reach.upperBound - south) >> bandShift).contains {
            bands[$0].cut & cells != 0
        }
    }

    private func bands(reachedBy side: Side) -> ClosedRange<Int> {
        (side.y - south) >> bandShift...(side.y + side.height - south) >> bandShift
    }

    private mutating func add(_ side: Side) {
        var start = side.x
        for index in bands(reachedBy: side) {
            let bottom = south + (index << bandShift)
            let top = bottom + (1 << bandShift)
            let end = top < side.y + side.height ? side.x(atY: top) : side.x + side.width
            var band = bands[index]
            band.cut |= cells(from: min(start, end) - 2, through: max(start, end) + 2)
            if side.y <= bottom, side.y + side.height > bottom { band.inside ^= cells(from: west, through: start) }
            if side.height > 0 {
                sidesByBand[band.sides.upperBound] = side
                band.sides = band.sides.lowerBound..<band.sides.upperBound + 1
            }
            bands[index] = band
            start = end
        }
    }

    private func cells(from start: Int, through end: Int) -> UInt64 {
        func column(_ x: Int) -> Int { (min(max(x, west), east) - west) >> columnShift }
        return (UInt64.max << column(start)) & (UInt64.max >> (63 - column(end)))
    }
}
