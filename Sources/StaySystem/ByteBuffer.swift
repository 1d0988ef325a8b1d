import Glibc

/// Bytes being written. It is several times faster to append to than an array, which checks for sharing each time.
@usableFromInline
package struct ByteBuffer: ~Copyable {
    @usableFromInline var storage: UnsafeMutablePointer<UInt8>
    @usableFromInline var capacity: Int
    @usableFromInline var used = 0

    /// With no capacity it takes no memory until it is written to.
    @usableFromInline
    package init(capacity: Int = 256) {
        self.capacity = capacity
        storage =
            capacity > 0 ? Self.resized(nil, to: capacity) : UnsafeMutablePointer(bitPattern: 64).unsafelyUnwrapped
    }

    deinit { if capacity > 0 { free(storage) } }

    @inlinable var contents: MutableBytes {
        MutableBytes(unsafe: UnsafeMutableBufferPointer(start: storage, count: used))
    }

    @inlinable package var count: Int { used }

    /// A copy of the contents.
    package var bytes: [UInt8] { withBytes(\.array) }

    @inlinable
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try body(Bytes(unsafeStart: storage, count: used))
    }

    @inlinable
    package mutating func removeAll(from start: Int = 0) {
        precondition(start >= 0 && start <= used)
        used = start
    }

    /// As it lies in memory.
    @inlinable @inline(__always)
    package mutating func append<Value: BitwiseCopyable>(value: Value) {
        UnsafeMutableRawPointer(extend(by: MemoryLayout<Value>.stride)).storeBytes(of: value, as: Value.self)
    }

    @inlinable @inline(__always)
    package mutating func append(_ byte: UInt8) {
        extend(by: 1)[0] = byte
    }

    @inlinable @inline(__always)
    package mutating func append(contentsOf bytes: Bytes) {
        guard let source = bytes.unsafeBuffer.baseAddress else { return }
        UnsafeMutableRawPointer(extend(by: bytes.count)).copyMemory(from: source, byteCount: bytes.count)
    }

    @inlinable
    package mutating func append(contentsOf bytes: [UInt8]) {
        bytes.withBytes { append(contentsOf: $0) }
    }

    @inlinable
    package mutating func append(again range: Range<Int>) {
        precondition(range.lowerBound >= 0 && range.upperBound <= used)
        let copy = extend(by: range.count)
        copy.update(from: storage + range.lowerBound, count: range.count)
    }

    package mutating func append(contentsOf other: borrowing ByteBuffer) {
        append(contentsOf: Bytes(unsafeStart: other.storage, count: other.used))
    }

    @inlinable @inline(__always)
    package mutating func append(ascii text: StaticString) {
        append(contentsOf: Bytes(literal: text))
    }

    /// Writes `"name":`, with one look at the capacity.
    @inlinable @inline(__always)
    package mutating func append(key name: StaticString) {
        let length = name.utf8CodeUnitCount
        let text = extend(by: length &+ 3)
        text[0] = UInt8(ascii: "\"")
        (text + 1).update(from: name.utf8Start, count: length)
        text[length &+ 1] = UInt8(ascii: "\"")
        text[length &+ 2] = UInt8(ascii: ":")
    }

    /// Writes exactly `count` decimal digits of `value`, with leading zeros.
    @inlinable
    package mutating func append(digits count: Int, of value: UInt64) {
        let text = extend(by: count)
        var rest = value
        for position in (0..<count).reversed() {
            text[position] = UInt8(truncatingIfNeeded: 0x30 &+ rest % 10)
            rest /= 10
        }
    }

    /// Writes `value` ÷ 10^`fractionDigits` without trailing zeros. All its digits are worked out at once, a byte each.
    /// - Precondition: `value` has at most 16 digits, and `fractionDigits` is below 16.
    @inlinable @inline(__always)
    package mutating func append(decimal value: UInt64, fractionDigits: Int) {
        guard value < 100_000_000, fractionDigits < 8 else {
            return append(longDecimal: value, fractionDigits: fractionDigits)
        }
        append(shortDecimal: value, fractionDigits: fractionDigits)
    }

    @usableFromInline @inline(never)
    mutating func append(longDecimal value: UInt64, fractionDigits: Int) {
        let digits =
            UInt128(Self.eightDigits(value / 100_000_000)) | UInt128(Self.eightDigits(value % 100_000_000)) << 64
        let zeros: UInt64 = 0x3030_3030_3030_3030
        let text = digits | UInt128(zeros) | UInt128(zeros) << 64
        let point = 16 &- fractionDigits
        let end = 16 &- digits.leadingZeroBitCount >> 3
        append(bytes: min(digits.trailingZeroBitCount >> 3, point &- 1)..<point, of: text)
        guard end > point else { return }
        append(UInt8(ascii: "."))
        append(bytes: point..<end, of: text)
    }

    /// Most numbers have no more than eight digits, which fit in one register.
    @inlinable @inline(__always)
    mutating func append(shortDecimal value: UInt64, fractionDigits: Int) {
        let digits = Self.eightDigits(value)
        let text = digits | 0x3030_3030_3030_3030
        let point = 8 &- fractionDigits
        let first = min(digits.trailingZeroBitCount >> 3, point &- 1)
        let whole = point &- first
        let fraction = 8 &- digits.leadingZeroBitCount >> 3 &- point
        let start = UnsafeMutableRawPointer(extend(by: 17))
        start.storeBytes(of: (text &>> UInt64(truncatingIfNeeded: 8 &* first)).littleEndian, as: UInt64.self)
        start.storeBytes(of: UInt8(ascii: "."), toByteOffset: whole, as: UInt8.self)
        start.storeBytes(
            of: (text &>> UInt64(truncatingIfNeeded: 8 &* point)).littleEndian, toByteOffset: whole &+ 1,
            as: UInt64.self)
        used &-= 17 &- whole &- (fraction > 0 ? fraction &+ 1 : 0)
    }

    @inlinable @inline(__always)
    mutating func append(bytes range: Range<Int>, of text: UInt128) {
        let shifted = text &>> UInt128(truncatingIfNeeded: 8 &* range.lowerBound)
        UnsafeMutableRawPointer(extend(by: 16)).storeBytes(of: shifted.littleEndian, as: UInt128.self)
        used &-= 16 &- range.count
    }

    /// The first digit in the lowest byte. Each step halves every group of digits, by a product that stands for a division.
    @inlinable @inline(__always)
    package static func eightDigits(_ value: UInt64) -> UInt64 {
        let high = (value &* 109_951_163) >> 40
        let fours = high | (value &- high &* 10_000) << 32
        let hundreds = (fours &* 10_486) >> 20 & 0x7F_0000_007F
        let pairs = hundreds | (fours &- hundreds &* 100) << 16
        let tens = (pairs &* 103) >> 10 & 0x000F_000F_000F_000F
        return tens | (pairs &- tens &* 10) << 8
    }

    /// Writes seven bits a byte, lowest first, with the top bit set on all but the last.
    @inlinable @inline(__always)
    package mutating func append(varint value: UInt64) {
        var (rest, next) = (value, extend(by: 10))
        while rest >= 0x80 {
            next.pointee = UInt8(truncatingIfNeeded: rest) | 0x80
            next += 1
            rest >>= 7
        }
        next.pointee = UInt8(truncatingIfNeeded: rest)
        used = next + 1 - storage
    }

    @inlinable @inline(__always)
    mutating func extend(by count: Int) -> UnsafeMutablePointer<UInt8> {
        if count > capacity &- used { grow(toHold: used + count) }
        defer { used &+= count }
        return storage + used
    }

    @usableFromInline @inline(never)
    mutating func grow(toHold count: Int) {
        // A large block is remapped rather than copied, so small steps are cheap and reserve less.
        let larger = max(count, 256, capacity + (capacity < 1 << 22 ? capacity : capacity / 8))
        storage = Self.resized(capacity > 0 ? storage : nil, to: larger)
        capacity = larger
    }

    private static func resized(_ storage: UnsafeMutablePointer<UInt8>?, to count: Int) -> UnsafeMutablePointer<UInt8> {
        guard let memory = realloc(storage, count) else { fatalError("Out of memory: cannot allocate \(count) bytes") }
        return memory.assumingMemoryBound(to: UInt8.self)
    }
}
