/// A listing's id, in the type that its catalog wrote.
///
/// `1` and `"1"` are equal, as are UUIDs that differ only in case.
public enum ListingID: Hashable, Sendable, CustomStringConvertible {
    case integer(Int64)
    case string(String)

    public var description: String {
        switch self {
        case .integer(let value): String(value)
        case .string(let text): text
        }
    }

    /// Whether it is an integer that JavaScript would round. Answers write such a one as a string.
    package var isLargeInteger: Bool { if case .integer(let value) = self { value.magnitude > 1 << 53 } else { false } }

    /// The one spelling that equal ids share. Compare its bytes: `String` would equate other spellings too.
    package var identity: String {
        guard case .string(let text) = self, Self.isUUID(text) else { return description }
        return text.lowercased()
    }

    /// The order that breaks ties in a search: integers by value, then strings by bytes.
    public func precedes(_ other: ListingID) -> Bool {
        switch (self, other) {
        case (.integer(let left), .integer(let right)): left < right
        case (.string(let left), .string(let right)): left.utf8.lexicographicallyPrecedes(right.utf8)
        case (.integer, .string): true
        case (.string, .integer): false
        }
    }

    public static func == (left: ListingID, right: ListingID) -> Bool {
        if case (.integer(let left), .integer(let right)) = (left, right) { return left == right }
        return left.identity.utf8.elementsEqual(right.identity.utf8)
    }

    public func hash(into hasher: inout Hasher) {
        switch self {
        case .integer(let value): hasher.combine(value)
        case .string(let text): if let value = Int64(text) { hasher.combine(value) } else { hasher.combine(identity) }
        }
    }

    private static func isUUID(_ text: String) -> Bool {
        text.utf8.count == 36
            && text.utf8.enumerated().allSatisfy { position, byte in
                switch position {
                case 8, 13, 18, 23: byte == UInt8(ascii: "-")
                default: byte &- UInt8(ascii: "0") < 10 || (byte | 0x20) &- UInt8(ascii: "a") < 6
                }
            }
    }
}

extension ListingID: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral {
    public init(integerLiteral value: Int64) { self = .integer(value) }
    public init(stringLiteral value: String) { self = .string(value) }
}

extension ListingID: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let number = try? container.decode(Int64.self) {
            self = .integer(number)
            return
        }
        let text = try container.decode(String.self)
        // It was written as a string, but it sorts as a number.
        let number = Int64(text).map(Self.integer)
        self = number.flatMap { $0.isLargeInteger && $0.description == text ? $0 : nil } ?? .string(text)
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .integer(let value): try container.encode(value)
        case .string(let text): try container.encode(text)
        }
    }
}
