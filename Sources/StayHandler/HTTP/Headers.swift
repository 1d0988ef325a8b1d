/// HTTP header fields, in order. Names match without regard to case.
package struct Headers: ExpressibleByDictionaryLiteral, Sendable {
    package private(set) var fields: [(name: String, value: String)]

    package init(dictionaryLiteral fields: (String, String)...) {
        self.fields = fields
    }

    package subscript(name: String) -> String? {
        fields.first { $0.name.utf8.elementsEqual(name.utf8) { $0 | 0x20 == $1 | 0x20 } }?.value
    }

    /// Adds a field, or nothing if `value` is nil.
    package mutating func add(_ name: String, _ value: String?) {
        guard let value else { return }
        if fields.capacity < 8 { fields.reserveCapacity(8) }
        fields.append((name, value))
    }

    mutating func remove(_ name: String) {
        fields.removeAll { $0.name == name }
    }
}
