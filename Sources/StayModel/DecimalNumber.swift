/// A number as it was written, `-12.50` or `1.25e3`, read without floating point.
@usableFromInline
package struct DecimalNumber: Sendable {
    /// The value is `digits` × 10^`exponent`. Digits past the 19th are dropped.
    @usableFromInline var digits: UInt64 = 0
    @usableFromInline var exponent = 0
    @usableFromInline var hasMinus = false

    package var isNegative: Bool { hasMinus && digits > 0 }

    @inlinable
    package init?(_ text: some Collection<UInt8>) {
        var rest = text[...]
        hasMinus = Self.takeSign(&rest)
        var count = takeDigits(&rest, areFraction: false)
        if rest.first == UInt8(ascii: ".") {
            rest.removeFirst()
            count += takeDigits(&rest, areFraction: true)
        }
        guard count > 0 else { return nil }
        guard let marker = rest.popFirst() else { return }
        let isSmall = Self.takeSign(&rest)
        guard marker | 0x20 == UInt8(ascii: "e"), !rest.isEmpty, rest.allSatisfy({ $0 &- 0x30 < 10 }) else {
            return nil
        }
        let power = rest.reduce(0) { min(100_000, $0 * 10 + Int($1 - 0x30)) }
        exponent += isSmall ? -power : power
    }

    /// The value × 10^`fractionDigits`, its magnitude rounded half up, or nil if that overflows.
    package func scaled(fractionDigits: Int) -> Int64? {
        let shift = exponent + fractionDigits
        var magnitude: UInt64 = 0
        if digits > 0, shift >= 0 {
            guard shift < Self.powers.count else { return nil }
            let product = digits.multipliedReportingOverflow(by: Self.powers[shift])
            guard !product.overflow else { return nil }
            magnitude = product.partialValue
        } else if shift < 0, -shift < Self.powers.count {
            let (quotient, remainder) = digits.quotientAndRemainder(dividingBy: Self.powers[-shift])
            magnitude = quotient + (remainder >= Self.powers[-shift] / 2 ? 1 : 0)
        }
        return Int64(exactly: magnitude).map { hasMinus ? -$0 : $0 }
    }

    /// The nearest `Double`, where one division gives it: both its terms are then exact. Otherwise nil.
    package var shortDouble: Double? {
        guard digits < 1 << 53, exponent <= 0, -exponent < Self.powers.count else { return nil }
        let magnitude = Double(digits) / Double(Self.powers[-exponent])
        return hasMinus ? -magnitude : magnitude
    }

    /// The value if it is a whole number that fits, however written: `3`, `3.0` or `3e0`.
    package var integer: Int64? {
        let isWhole = digits == 0 || exponent >= 0 || (-exponent < 20 && digits % Self.powers[-exponent] == 0)
        return isWhole ? scaled(fractionDigits: 0) : nil
    }

    /// The whole numbers next below and above the value × 10^`fractionDigits`, which are equal where that is whole.
    /// Nil if they overflow.
    package func bounds(fractionDigits: Int) -> ClosedRange<Int64>? {
        var shifted = self
        shifted.exponent += fractionDigits
        if let exact = shifted.integer { return exact...exact }
        guard shifted.exponent < 0 else { return nil }
        let whole = -shifted.exponent < Self.powers.count ? Int64(digits / Self.powers[-shifted.exponent]) : 0
        return hasMinus ? (-whole - 1)...(-whole) : whole...(whole + 1)
    }

    /// The whole part and the rounded fraction of a number that is not negative.
    func split(fractionDigits: Int) -> (whole: Int64, fraction: Int64)? {
        var whole = self
        var fraction = self
        if exponent >= 0 {
            fraction.digits = 0
        } else {
            fraction.digits = -exponent < Self.powers.count ? digits % Self.powers[-exponent] : digits
        }
        whole.digits -= fraction.digits
        guard let high = whole.scaled(fractionDigits: 0), let low = fraction.scaled(fractionDigits: fractionDigits)
        else { return nil }
        let one = Int64(Self.powers[fractionDigits])
        return (high + low / one, low % one)
    }

    @inlinable
    mutating func takeDigits<Text: Collection<UInt8>>(_ text: inout Text, areFraction: Bool) -> Int
    where Text.SubSequence == Text {
        var count = 0
        while let byte = text.first, byte &- 0x30 < 10 {
            if digits < 1_000_000_000_000_000_000 {
                digits = digits * 10 + UInt64(byte - 0x30)
                if areFraction { exponent -= 1 }
            } else if !areFraction {
                exponent += 1
            }
            text.removeFirst()
            count += 1
        }
        return count
    }

    @inlinable
    static func takeSign<Text: Collection<UInt8>>(_ text: inout Text) -> Bool where Text.SubSequence == Text {
        guard let sign = text.first, sign == UInt8(ascii: "-") || sign == UInt8(ascii: "+") else { return false }
        text.removeFirst()
        return sign == UInt8(ascii: "-")
    }

    private static let powers: [UInt64] = (1...19).reduce(into: [1]) { powers, _ in
        powers.append(powers[powers.count - 1] * 10)
    }
}
