/// What a listing has for an attribute, as JSON gives it: a number, a Boolean, a label, a day, or several labels.
public struct AttributeValue: Hashable, Sendable {
    package enum Storage: Hashable, Sendable {
        case number(Double)
        case boolean(Bool)
        /// A label, or a day as `YYYY-MM-DD`.
        case text(String)
        case labels([String])
    }

    package let storage: Storage

    init(storage: Storage) {
        self.storage = storage
    }

    public init(_ labels: [String]) { self.init(storage: .labels(labels)) }
    public init(_ value: some AttributeScalar) { self = value.attributeValue }

    /// The labels of an attribute that has one or several.
    public var labels: [String]? {
        switch storage {
        case .text(let label): [label]
        case .labels(let labels): labels
        case .number, .boolean: nil
        }
    }

    /// As a filter writes it, before any quoting.
    var text: String {
        switch storage {
        case .number(let number): Int(exactly: number).map(String.init) ?? String(number)
        case .boolean(let flag): String(flag)
        case .text(let text): text
        case .labels(let labels): labels.joined(separator: " ")
        }
    }
}

extension AttributeValue: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        storage =
            try (try? container.decode(String.self)).map(Storage.text)
            ?? (try? container.decode(Bool.self)).map(Storage.boolean)
            ?? (try? container.decode(Double.self)).map(Storage.number)
            ?? .labels(container.decode([String].self))
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch storage {
        case .number(let number): try container.encode(number)
        case .boolean(let flag): try container.encode(flag)
        case .text(let text): try container.encode(text)
        case .labels(let labels): try container.encode(labels)
        }
    }
}

/// A type that one value of an attribute can be kept in.
public protocol AttributeScalar: Sendable {
    /// Nil if the value is of another type.
    init?(attributeValue: AttributeValue)
    var attributeValue: AttributeValue { get }
}

/// A number or a day: what ranges are made of.
public protocol OrderedAttributeScalar: AttributeScalar, Comparable {}

extension Double: OrderedAttributeScalar {
    public init?(attributeValue: AttributeValue) {
        guard case .number(let number) = attributeValue.storage else { return nil }
        self = number
    }

    public var attributeValue: AttributeValue { AttributeValue(storage: .number(self)) }
}

extension Int: OrderedAttributeScalar {
    public init?(attributeValue: AttributeValue) {
        guard let number = Double(attributeValue: attributeValue) else { return nil }
        self.init(exactly: number)
    }

    public var attributeValue: AttributeValue { Double(self).attributeValue }
}

extension CalendarDay: OrderedAttributeScalar {
    public init?(attributeValue: AttributeValue) {
        guard let text = String(attributeValue: attributeValue) else { return nil }
        self.init(text)
    }

    public var attributeValue: AttributeValue { description.attributeValue }
}

extension Bool: AttributeScalar {
    public init?(attributeValue: AttributeValue) {
        guard case .boolean(let flag) = attributeValue.storage else { return nil }
        self = flag
    }

    public var attributeValue: AttributeValue { AttributeValue(storage: .boolean(self)) }
}

extension String: AttributeScalar {
    public init?(attributeValue: AttributeValue) {
        guard case .text(let text) = attributeValue.storage else { return nil }
        self = text
    }

    public var attributeValue: AttributeValue { AttributeValue(storage: .text(self)) }
}
