import StaySystem

/// HTTP header fields, in order. Names match without regard to case.
public struct Headers: ExpressibleByDictionaryLiteral, Sendable {
    public private(set) var fields: [(name: String, value: String)]

    public init(dictionaryLiteral fields: (String, String)...) {
        self.fields = fields
    }

    /// The first field of this name. Setting it replaces all of them.
    public subscript(name: String) -> String? {
        get { fields.first { Self.areEqual($0.name, name) }?.value }
        set {
            fields.removeAll { Self.areEqual($0.name, name) }
            add(name, newValue)
        }
    }

    /// Adds a field beside any others of its name, or nothing if `value` is nil.
    public mutating func add(_ name: String, _ value: String?) {
        guard let value else { return }
        if fields.capacity < 8 { fields.reserveCapacity(8) }
        fields.append((name, value))
    }

    private static func areEqual(_ one: String, _ other: String) -> Bool {
        one.utf8.count == other.utf8.count && one.utf8.elementsEqual(other.utf8) { $0.lowercased == $1.lowercased }
    }
}
