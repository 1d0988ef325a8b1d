/// Among how many rooms the server divides a party: `.auto`, or a number from 1 to `SearchLimits.maxRooms`.
public struct RoomCount: Hashable, Sendable, ExpressibleByIntegerLiteral {
    /// As many as cost least.
    public static let auto = RoomCount(number: nil)

    /// Nil for `.auto`.
    public let number: Int?

    public init(number: Int?) {
        self.number = number
    }

    public init(integerLiteral number: Int) {
        self.number = number
    }
}

extension RoomCount: LosslessStringConvertible {
    /// Reads the form alone. The server also holds the number to its limits.
    public init?(_ text: String) {
        guard text == "auto" || Int(text) != nil else { return nil }
        number = Int(text)
    }

    public var description: String { number.map(String.init) ?? "auto" }
}

extension RoomCount: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let count = try RoomCount(container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected auto or a number")
        }
        self = count
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(description)
    }
}
