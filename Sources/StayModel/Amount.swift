/// An exact, non-negative decimal amount in a currency's major unit, such as 120 or 33.6.
///
/// Literals work as they read: `let limit: Amount = 200`.
public struct Amount: Hashable, Comparable, Sendable {
    package static let fractionDigits = 9
    package static let nanosPerWhole = 1_000_000_000

    package let whole: Int64
    package let nanos: Int

    package init(whole: Int64, nanos: Int) {
        self.whole = whole
        self.nanos = nanos
    }

    /// A whole amount. A negative number becomes zero.
    public init(_ value: Int) {
        self.init(whole: Int64(max(0, value)), nanos: 0)
    }

    /// The decimal that `value` prints as, or nil if it is negative, not finite or above 2⁶³.
    public init?(exactly value: Double) {
        self.init(value.description)
    }

    public var doubleValue: Double { Double(description) ?? 0 }

    public static func < (left: Amount, right: Amount) -> Bool {
        (left.whole, left.nanos) < (right.whole, right.nanos)
    }
}

extension Amount: LosslessStringConvertible {
    /// Reads `120`, `33.60` or `1.2e3`, rounding half up to nine decimals.
    public init?(_ text: String) {
        guard let number = DecimalNumber(text.utf8), !number.isNegative,
            let (whole, nanos) = number.split(fractionDigits: Self.fractionDigits)
        else { return nil }
        self.init(whole: whole, nanos: Int(nanos))
    }

    public var description: String {
        guard nanos > 0 else { return String(whole) }
        var fraction = String(Self.nanosPerWhole + nanos).dropFirst()
        while fraction.last == "0" { fraction.removeLast() }
        return "\(whole).\(fraction)"
    }
}

extension Amount: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    public init(integerLiteral value: Int) {
        precondition(value >= 0, "An amount cannot be negative")
        self.init(value)
    }

    public init(floatLiteral value: Double) {
        guard let amount = Amount(exactly: value) else { preconditionFailure("\(value) is not an amount") }
        self = amount
    }
}

extension Amount: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        let value = try container.decode(Double.self)
        // A Double drops the last digits of a very large whole amount.
        if value >= 0x1p53, let whole = try? container.decode(Int64.self) {
            self.init(whole: whole, nanos: 0)
        } else if let amount = Amount(exactly: value) {
            self = amount
        } else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "\(value) is not an amount")
        }
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        if nanos == 0 { try container.encode(whole) } else { try container.encode(doubleValue) }
    }
}
