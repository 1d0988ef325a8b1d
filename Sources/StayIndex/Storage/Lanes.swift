import StayCProcessor
@_exported import StaySupport

/// A view of 64 values: one for each row of a word, or one for each word of a tile.
///
/// Scans work on its eight groups of eight, which compile to vector instructions. Positions wrap instead of being
/// checked, so no access can leave the 64.
@usableFromInline
package struct Lanes<Scalar: SIMDScalar & BitwiseCopyable> {
    @usableFromInline let base: UnsafePointer<Scalar>

    @inlinable
    init(base: UnsafePointer<Scalar>) {
        self.base = base
    }

    @inlinable
    package subscript(lane: Int) -> Scalar { base[lane & 63] }

    @inlinable
    package subscript(group group: Int) -> SIMD8<Scalar> {
        @inline(__always) get {
            var vector = SIMD8<Scalar>()
            withUnsafeMutableBytes(of: &vector) {
                $0.baseAddress.unsafelyUnwrapped.copyMemory(from: base + (group & 7) &* 8, byteCount: $0.count)
            }
            return vector
        }
    }

    /// Starts loading some groups into the processor's cache, so that the waits for several columns overlap.
    @inlinable @inline(__always)
    package func prefetch(_ groups: Range<Int> = 0..<8) {
        let size = 8 &* MemoryLayout<Scalar>.stride
        var offset = (groups.lowerBound &* size) & ~63
        while offset < groups.upperBound &* size {
            stayedge_prefetch(UnsafeRawPointer(base) + offset)
            offset &+= 64
        }
        // A tile can start anywhere in a cache line, and its lanes then reach into one more.
        stayedge_prefetch(UnsafeRawPointer(base) + (groups.upperBound &* size &- 1))
    }
}

/// As `Lanes`, of a `MutableColumn`.
@usableFromInline
package struct MutableLanes<Scalar: SIMDScalar & BitwiseCopyable> {
    @usableFromInline package let readOnly: Lanes<Scalar>

    @inlinable
    init(_ lanes: Lanes<Scalar>) {
        readOnly = lanes
    }

    @inlinable
    package subscript(lane: Int) -> Scalar {
        get { readOnly[lane] }
        nonmutating set { UnsafeMutablePointer(mutating: readOnly.base)[lane & 63] = newValue }
    }

    @inlinable
    package subscript(group group: Int) -> SIMD8<Scalar> {
        @inline(__always) get { readOnly[group: group] }
        @inline(__always) nonmutating set {
            withUnsafeBytes(of: newValue) {
                UnsafeMutableRawPointer(mutating: readOnly.base + (group & 7) &* 8)
                    .copyMemory(from: $0.baseAddress.unsafelyUnwrapped, byteCount: $0.count)
            }
        }
    }

    @inlinable
    package func copy(from source: Lanes<Scalar>) {
        for group in 0..<8 { self[group: group] = source[group: group] }
    }

    @inlinable
    package func fill(with value: Scalar) {
        for group in 0..<8 { self[group: group] = SIMD8(repeating: value) }
    }

}

extension Column where Element: SIMDScalar {
    /// The 64 elements from `start`.
    @inlinable
    package func lanes(from start: Int) -> Lanes<Element> { Lanes(base: part(from: start, count: 64).base) }

    /// The values of the 64 rows of one word.
    @inlinable
    package func lanes(ofWord word: Int) -> Lanes<Element> { lanes(from: word &* 64) }
}

extension MutableColumn where Element: SIMDScalar {
    @inlinable
    package func lanes(from start: Int) -> MutableLanes<Element> { MutableLanes(readOnly.lanes(from: start)) }

    @inlinable
    package func lanes(ofWord word: Int) -> MutableLanes<Element> { lanes(from: word &* 64) }
}

extension Column {
    /// Starts loading the cache line of an element, which need not be in bounds.
    @inline(__always)
    func prefetch(_ position: Int) { stayedge_prefetch(base + position) }
}

extension Scratch {
    @inlinable
    package func lanes<Scalar>() -> MutableLanes<Scalar> { column(count: 64).lanes(from: 0) }
}

@usableFromInline package typealias Floats = SIMD8<Float>
@usableFromInline package typealias Words = SIMD8<UInt64>
@usableFromInline package typealias LaneMask = SIMDMask<SIMD8<Int32>>

/// One bit for each of 64 lanes, from a test of each group of eight.
@inlinable @inline(__always)
package func lanesMask(_ test: (_ group: Int) -> LaneMask) -> UInt64 {
    var mask: UInt64 = 0
    for group in 0..<8 {
        let signs = SIMD8<Int32>.zero.replacing(with: -1, where: test(group))
        mask |= UInt64(stayedge_signs(signs.lowHalf, signs.highHalf)) &<< UInt64(truncatingIfNeeded: 8 &* group)
    }
    return mask
}

extension UInt64 {
    /// The eight bits of one group, one to a lane.
    @inlinable @inline(__always)
    package func laneMask(group: Int) -> LaneMask {
        let byte = SIMD8(repeating: Int32(truncatingIfNeeded: self &>> UInt64(truncatingIfNeeded: 8 &* group)))
        return byte & SIMD8<Int32>(1, 2, 4, 8, 16, 32, 64, 128) .!= SIMD8<Int32>.zero
    }
}

extension SIMD8<Float> {
    /// `pointwiseMin` orders NaNs, which makes it several times slower.
    @inline(__always)
    func lesser(_ other: Floats) -> Floats { replacing(with: other, where: other .< self) }

    @inline(__always)
    func greater(_ other: Floats) -> Floats { replacing(with: other, where: other .> self) }

    /// `squareRoot` takes the lanes one by one.
    @inline(__always) var roots: Floats { Floats(lowHalf: stayedge_roots(lowHalf), highHalf: stayedge_roots(highHalf)) }

    /// Converts numbers below 2²³ by placing them in a float's mantissa, which is sure to stay in vector registers.
    @inline(__always)
    init(small numbers: SIMD8<Int32>) {
        let placed: SIMD8<Int32> = numbers | 0x4B00_0000
        self = unsafeBitCast(placed, to: SIMD8<Float>.self) - 0x1p23
    }
}

extension Lanes<UInt8> {
    /// The lanes in which this or `other` has a bit set.
    @inline(__always)
    func bits(at position: Int, or other: Lanes<UInt8>) -> UInt64 {
        let bit = UInt8(truncatingIfNeeded: 1 &<< position)
        @inline(__always)
        func part(_ place: Int) -> SIMD16<UInt8> { (self[quarter: place] | other[quarter: place]) & bit }
        return UInt64(stayedge_matches(part(0), part(1), part(2), part(3), bit))
    }

    @inline(__always)
    private subscript(quarter quarter: Int) -> SIMD16<UInt8> {
        UnsafeRawPointer(base + (quarter & 3) &* 16).loadUnaligned(as: SIMD16<UInt8>.self)
    }
}

extension Lanes<UInt16> {
    /// Two groups, which fill a vector register.
    @inline(__always)
    subscript(quarter quarter: Int) -> SIMD16<UInt16> {
        UnsafeRawPointer(base + (quarter & 3) &* 16).loadUnaligned(as: SIMD16<UInt16>.self)
    }
}

extension MutableLanes<UInt16> {
    subscript(quarter quarter: Int) -> SIMD16<UInt16> {
        @inline(__always) get { readOnly[quarter: quarter] }
        @inline(__always) nonmutating set {
            UnsafeMutableRawPointer(mutating: readOnly.base + (quarter & 3) &* 16).storeBytes(
                of: newValue, as: SIMD16<UInt16>.self)
        }
    }
}

extension Lanes<UInt64> {
    @inline(__always)
    var isEmpty: Bool {
        var any = Words.zero
        for group in 0..<8 { any |= self[group: group] }
        return any == .zero
    }

    /// A bit for each word that shares a row with the same word of `other`.
    @inlinable
    package func wordsOverlapping(_ other: Lanes<UInt64>) -> UInt64 {
        var mask: UInt64 = 0
        for lane in 0..<64 { mask |= (self[lane] & other[lane] == 0 ? 0 : 1) &<< UInt64(truncatingIfNeeded: lane) }
        return mask
    }

}

extension MutableLanes<UInt64> {
    /// Empties every word whose bit in `mask` is clear.
    @inlinable
    package func keepWords(_ mask: UInt64) {
        for group in 0..<8 {
            let bits = Words(repeating: mask &>> UInt64(8 &* group)) &>> Words(0, 1, 2, 3, 4, 5, 6, 7) & 1
            self[group: group] &= 0 &- bits
        }
    }
}
