import StayIndex
import StayRules

/// The matches in one cell of the map.
package struct Cluster: BitwiseCopyable {
    /// A longitude and a latitude, in millionths of a degree.
    typealias Point = SIMD2<Int32>

    /// One coordinate of many points, gathered eight at a time.
    struct Axis {
        fileprivate var least = SIMD8<Int32>(repeating: .max)
        fileprivate var most = SIMD8<Int32>(repeating: .min)
        fileprivate var sum = 0

        /// - Parameter rows: At least one.
        @inline(__always)
        mutating func add(_ rows: UInt64, of values: Lanes<Int32>) {
            // One of them stands in for the other rows.
            let standIn = SIMD8(repeating: values[rows.trailingZeroBitCount])
            // Eight longitudes fit in 32 bits.
            var wordSum = SIMD8<Int32>.zero
            for group in 0..<8 {
                let isMatch = rows.laneMask(group: group)
                let chosen = standIn.replacing(with: values[group: group], where: isMatch)
                least.replace(with: chosen, where: chosen .< least)
                most.replace(with: chosen, where: chosen .> most)
                wordSum &+= SIMD8.zero.replacing(with: chosen, where: isMatch)
            }
            for lane in 0..<8 { sum &+= Int(wordSum[lane]) }
        }
    }

    let cell: Int
    package private(set) var count = 0
    package private(set) var lowestPrice = Money.max
    /// A price can be lower than the lowest only if its lower bound is below this.
    private(set) var priceToBeat = Float.infinity
    /// Where one of its listings is.
    private(set) var part = 0
    private(set) var row = 0
    private var least = Point(repeating: .max)
    private var most = Point(repeating: .min)
    private var sum = SIMD2<Int>.zero

    init(cell: Int) {
        self.cell = cell
    }

    package var southWest: Location { Location(latitude: Int(least.y), longitude: Int(least.x)) }
    package var northEast: Location { Location(latitude: Int(most.y), longitude: Int(most.x)) }
    package var centre: Location { Location(latitude: sum.y / count, longitude: sum.x / count) }

    @inline(__always)
    mutating func add(_ point: Point, part: Int, row: Int) {
        count &+= 1
        least = pointwiseMin(least, point)
        most = pointwiseMax(most, point)
        sum &+= SIMD2(truncatingIfNeeded: point)
        self.part = part
        self.row = row
    }

    /// - Parameter row: Any of them.
    mutating func add(_ added: Int, xs: Axis, ys: Axis, part: Int, row: Int) {
        add(
            added, from: Point(xs.least.min(), ys.least.min()), through: Point(xs.most.max(), ys.most.max()),
            sum: SIMD2(xs.sum, ys.sum), part: part, row: row)
    }

    mutating func add(_ added: Int, from least: Point, through most: Point, sum: SIMD2<Int>, part: Int, row: Int) {
        count += added
        self.least = pointwiseMin(self.least, least)
        self.most = pointwiseMax(self.most, most)
        self.sum &+= sum
        self.part = part
        self.row = row
    }

    @inline(__always)
    mutating func lowerPrice(to price: Money) {
        lowestPrice = min(lowestPrice, price)
        let rounded = Float(lowestPrice)
        priceToBeat = rounded < Interval.exactBelow ? rounded : rounded.nextUp
    }

    mutating func absorb(_ other: Cluster) {
        guard other.count > 0 else { return }
        add(other.count, from: other.least, through: other.most, sum: other.sum, part: other.part, row: other.row)
        lowerPrice(to: other.lowestPrice)
    }
}
