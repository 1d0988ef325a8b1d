import Foundation

/// A decoded response, with exact numbers, that can be compared with a literal.
public enum JSON: Hashable, Sendable {
    /// What a subscript gives where there is nothing.
    case absent
    case null
    case bool(Bool)
    case number(Decimal)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    public subscript(name: String) -> JSON {
        if case .object(let members) = self { members[name] ?? .absent } else { .absent }
    }

    public subscript(index: Int) -> JSON { elements.dropFirst(index).first ?? .absent }

    public var elements: [JSON] {
        if case .array(let elements) = self { elements } else { [] }
    }

    public var text: String? {
        if case .string(let text) = self { text } else { nil }
    }

    public var decimal: Decimal? {
        if case .number(let number) = self { number } else { nil }
    }

    /// One member of each element.
    public func map(_ name: String) -> [JSON] { elements.map { $0[name] } }
}

extension JSON: Decodable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        self =
            try container.decodeNil()
            ? .null
            : (try? container.decode(String.self)).map(JSON.string)
                ?? (try? container.decode(Bool.self)).map(JSON.bool)
                ?? (try? container.decode(Decimal.self)).map(JSON.number)
                ?? (try? container.decode([JSON].self)).map(JSON.array)
                ?? .object(container.decode([String: JSON].self))
    }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    public init(booleanLiteral value: Bool) { self = .bool(value) }
    public init(integerLiteral value: Int) { self = .number(Decimal(value)) }
    public init(floatLiteral value: Double) { self = .number(Decimal(string: value.description) ?? .nan) }
    public init(stringLiteral value: String) { self = .string(value) }
    public init(arrayLiteral elements: JSON...) { self = .array(elements) }
    public init(dictionaryLiteral members: (String, JSON)...) {
        self = .object(Dictionary(uniqueKeysWithValues: members))
    }
}
