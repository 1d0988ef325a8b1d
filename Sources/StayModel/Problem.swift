/// Why the server refused a request, as in RFC 9457.
public struct Problem: Error, Hashable, Codable, Sendable {
    /// What is wrong with one parameter.
    public struct Fault: Hashable, Codable, Sendable {
        public let parameter: String
        public let code: Code
        public let detail: String
        /// For a `filter`: where the fault is, in Unicode scalars from 1.
        public package(set) var position: Int?

        public init(parameter: String, code: Code, detail: String) {
            self.parameter = parameter
            self.code = code
            self.detail = detail
        }
    }

    /// A stable name for a kind of fault. It is not an enum, so that an older app can read a newer server's codes.
    public struct Code: RawRepresentable, Hashable, Codable, Sendable {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        public static let malformed = Code(rawValue: "malformed")
        public static let outOfRange = Code(rawValue: "outOfRange")
        public static let contradictory = Code(rawValue: "contradictory")
        /// Given twice, with different values.
        public static let repeated = Code(rawValue: "repeated")
        /// Needed by another parameter or by the route.
        public static let missing = Code(rawValue: "missing")
        public static let tooMany = Code(rawValue: "tooMany")
        public static let invalidCursor = Code(rawValue: "invalidCursor")
        /// A mistaken name or a filter that the route does not take; with `strict=true`, any that has no effect.
        public static let unknownParameter = Code(rawValue: "unknownParameter")
        public static let unknownAttribute = Code(rawValue: "unknownAttribute")
        /// A value or a test that does not suit its attribute.
        public static let wrongType = Code(rawValue: "wrongType")
        /// With a 503: no stay can be offered for dates until the catalog's owner answers a question.
        public static let openQuestion = Code(rawValue: "openQuestion")
        /// With a 503: the server has been behind its source for too long to offer dates.
        public static let stale = Code(rawValue: "stale")
        /// With a 409 for a quote. Its other codes are the reasons why a stay cannot be booked, such as `blocked`.
        public static let totalChanged = Code(rawValue: "totalChanged")
        public static let unknownOffer = Code(rawValue: "unknownOffer")
    }

    public let type: String
    public let title: String
    public let status: Int
    public let detail: String
    public let errors: [Fault]
    /// With `totalChanged`: what the stay costs now.
    public private(set) var quote: Quote?

    public init(status: Int, title: String, detail: String, errors: [Fault] = []) {
        self.type = "about:blank"
        self.title = title
        self.status = status
        self.detail = detail
        self.errors = errors
    }

    /// Whether the catalog's owner has yet to answer a question. A search without dates still works.
    public var isOpenQuestion: Bool { errors.contains { $0.code == .openQuestion } }

    /// Reads a proxy's problem too, which may leave out any member but the status.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        type = try container.decodeIfPresent(String.self, forKey: .type) ?? "about:blank"
        title = try container.decodeIfPresent(String.self, forKey: .title) ?? ""
        status = try container.decode(Int.self, forKey: .status)
        detail = try container.decodeIfPresent(String.self, forKey: .detail) ?? title
        errors = try container.decodeIfPresent([Fault].self, forKey: .errors) ?? []
        quote = try container.decodeIfPresent(Quote.self, forKey: .quote)
    }
}
