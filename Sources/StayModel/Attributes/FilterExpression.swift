/// A test of a listing's attributes: one `filter` parameter.
///
/// Build one from a `SearchAttribute`, which quotes its values, or read one with `init(parsing:)`.
public struct FilterExpression: Sendable, CustomStringConvertible {
    package indirect enum Node: Sendable {
        case all([Node])
        case any([Node])
        case not(Node)
        case test(attribute: Operand, Test)
    }

    package enum Test: Sendable {
        case exists
        case isAmong([Operand])
        case compares(Comparison, Operand)
        case isBetween(Operand, Operand)
    }

    package enum Comparison: String, Sendable {
        case below = "<"
        case atMost = "<="
        case above = ">"
        case atLeast = ">="
    }

    /// A name or a value, without its quotes. Only the attribute's type says what a value means.
    package struct Operand: Sendable {
        package let text: String
        /// In Unicode scalars, from 1. Zero if it was not parsed.
        package var position = 0
    }

    /// The text that is sent.
    public let description: String
    package let root: Node

    /// Reads the syntax of the `filter` parameter. Whether the attributes exist is for the server to say.
    public init(parsing text: String) throws(FilterError) {
        root = try FilterParser.parse(text)
        description = text
    }

    init(_ root: Node) {
        self.root = root
        description = root.text
    }

    public func and(_ other: FilterExpression) -> FilterExpression {
        FilterExpression(.all([root, other.root].flatMap { if case .all(let parts) = $0 { parts } else { [$0] } }))
    }

    public func or(_ other: FilterExpression) -> FilterExpression {
        FilterExpression(.any([root, other.root].flatMap { if case .any(let parts) = $0 { parts } else { [$0] } }))
    }

    /// Passes what this fails, which includes a listing that lacks the attribute.
    public var negated: FilterExpression { FilterExpression(root.negated) }
}

/// Why a filter cannot be used, and where.
public struct FilterError: Error, Hashable, Sendable, CustomStringConvertible {
    public let code: Problem.Code
    /// In Unicode scalars, from 1.
    public let position: Int
    public let detail: String

    package init(_ code: Problem.Code, at position: Int, _ detail: String) {
        self.code = code
        self.position = position
        self.detail = detail
    }

    public var description: String { "at position \(position): \(detail)" }
}

extension FilterExpression: Hashable, Codable {
    public static func == (left: FilterExpression, right: FilterExpression) -> Bool {
        left.description == right.description
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(description) }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        let text = try container.decode(String.self)
        do { try self.init(parsing: text) } catch {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "Not a filter, \(error)")
        }
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(description)
    }
}

extension FilterExpression.Node {
    var negated: Self {
        if case .not(let inner) = self { inner } else { .not(self) }
    }

    package var testCount: Int {
        switch self {
        case .all(let parts), .any(let parts): parts.reduce(0) { $0 + $1.testCount }
        case .not(let inner): inner.testCount
        case .test: 1
        }
    }

    fileprivate var text: String {
        switch self {
        case .all(let parts): parts.map(\.operandText).joined(separator: " AND ")
        case .any(let parts): parts.map(\.text).joined(separator: " OR ")
        case .not(let inner): "NOT \(inner.operandText)"
        case .test(let name, .exists): "\(name.written) EXISTS"
        case .test(let name, .isAmong(let values)) where values.count == 1: "\(name.written) = \(values[0].written)"
        case .test(let name, .isAmong(let values)):
            "\(name.written) IN [\(values.map(\.written).joined(separator: ", "))]"
        case .test(let name, .compares(let sign, let value)): "\(name.written) \(sign.rawValue) \(value.written)"
        case .test(let name, .isBetween(let low, let high)): "\(name.written) \(low.written) TO \(high.written)"
        }
    }

    private var operandText: String {
        switch self {
        case .all, .any: "(\(text))"
        case .not, .test: text
        }
    }
}

extension FilterExpression.Operand {
    /// Bare where nothing could misread it, and otherwise in quotes.
    package var written: String {
        let scalars = text.unicodeScalars
        if !scalars.isEmpty, scalars.allSatisfy(FilterScanner.isBare), !FilterScanner.keywords.contains(text) {
            return text
        }
        let escaped = scalars.flatMap { $0 == "\"" || $0 == "\\" ? ["\\", $0] : [$0] }
        return "\"\(String(String.UnicodeScalarView(escaped)))\""
    }
}
