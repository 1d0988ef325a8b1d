private struct AnyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}

/// Nil for a null, an object, or a list of anything but text.
private struct OtherField: Decodable {
    let value: AttributeValue?

    init(from decoder: any Decoder) { value = try? AttributeValue(from: decoder) }
}

extension Decoder {
    /// The members that have the shape of an attribute.
    package func attributes<Known: CodingKey>(besides known: Known.Type) throws -> [String: AttributeValue] {
        // As a dictionary, whose keys no key strategy changes: they are the owner's names.
        try singleValueContainer().decode([String: OtherField].self)
            .filter { Known(stringValue: $0.key) == nil }.compactMapValues(\.value)
    }
}

extension Encoder {
    package func encode(attributes: [String: AttributeValue]) throws {
        var members = container(keyedBy: AnyKey.self)
        for (name, value) in attributes { try members.encode(value, forKey: AnyKey(stringValue: name)) }
    }
}
