extension Int {
    /// Rounds towards minus infinity, where `/` rounds towards zero. `divisor` is positive.
    @inlinable
    package func dividedRoundingDown(by divisor: Int) -> Int {
        self >= 0 ? self / divisor : (self - divisor + 1) / divisor
    }

    /// The remainder in `0..<divisor`, for a negative number too.
    @inlinable
    package func modulo(_ divisor: Int) -> Int {
        self - dividedRoundingDown(by: divisor) * divisor
    }
}

extension Double {
    /// In whole billionths, which undoes the binary rounding of a decimal such as 4.1. It is within ±10⁹.
    package var billionths: Int { Int((self * 1e9).rounded()) }
}

extension Comparable {
    @inlinable
    package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension Range<Int> {
    /// The first position that is past the point sought, or `upperBound`, by binary search.
    @inlinable
    package func partitionPoint(where isPast: (Int) -> Bool) -> Int {
        var low = lowerBound
        var high = upperBound
        while low < high {
            let middle = low + (high - low) / 2
            if isPast(middle) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}

extension UInt64 {
    /// Calls `body` with the position of each set bit, lowest first.
    @inlinable @inline(__always)
    package func forEachBit(_ body: (Int) throws -> Void) rethrows {
        var rest = self
        while rest != 0 {
            try body(rest.trailingZeroBitCount)
            rest &= rest &- 1
        }
    }
}
