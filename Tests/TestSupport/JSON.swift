import Foundation

/// A decoded response, with exact numbers, that can be compared with a literal.
package enum JSON: Hashable, Sendable {
    case absent, null
    case bool(Bool)
    case number(Decimal)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    package subscript(name: String) -> JSON {
        if case .object(let members) = self { members[name] ?? .absent } else { .absent }
    }

    package subscript(index: Int) -> JSON { elements.dropFirst(index).first ?? .absent }

    package var elements: [JSON] {
        if case .array(let elements) = self { elements } else { [] }
    }

    package var text: String? {
        if case .string(let text) = self { text } else { nil }
    }

    package var decimal: Decimal? {
        if case .number(let number) = self { number } else { nil }
    }

    /// One member of each element.
    package func map(_ name: String) -> [JSON] { elements.map { $0[name] } }
}

extension JSON: Decodable {
    package init(from decoder: any Decoder) throws {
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
    package init(booleanLiteral value: Bool) { self = .bool(value) }
    package init(integerLiteral value: Int) { self = .number(Decimal(value)) }
    package init(floatLiteral value: Double) { self = .number(Decimal(string: value.description) ?? .nan) }
    package init(stringLiteral value: String) { self = .string(value) }
    package init(arrayLiteral elements: JSON...) { self = .array(elements) }
    package init(dictionaryLiteral members: (String, JSON)...) {
        self = .object(Dictionary(uniqueKeysWithValues: members))
    }
}
