/// The fields of one catalog: the standard ones, and the attributes that its owner declares.
///
/// Tags from 0 are `StandardField`s, those from `firstPartTag` are the other parts of a listing, such as its calendar,
/// and those from `firstDeclaredTag` are the owner's.
@usableFromInline
package struct Schema: Sendable {
    @inlinable package static var firstPartTag: Int { 48 }
    @inlinable package static var firstDeclaredTag: Int { 64 }

    package static let standard = StandardField.allCases.map { standard in
        // `CodingKey` gives the names without reflection, which would slow every CGI start.
        Field(standard.entry, tag: standard.tag, name: standard.stringValue)
    }

    /// In the order of their names, since a database keeps no other.
    package let declared: [Field]

    /// - Precondition: The names are distinct, and none is a standard field's.
    package init(declaring types: [String: FieldType] = [:]) {
        declared = types.sorted { $0.key < $1.key }.enumerated().map { index, attribute in
            let entry = Field(attribute.value, attribute.value == .text ? [.attribute, .searched] : .attribute)
            return Field(entry, tag: Self.firstDeclaredTag + index, name: attribute.key)
        }
    }

    /// In the order of their tags.
    package var fields: [Field] { Self.standard + declared }
    package var attributes: [Field] { fields.filter { $0.uses.contains(.attribute) } }
    /// One past the last tag.
    package var tagCount: Int { Self.firstDeclaredTag + declared.count }

    package subscript(tag tag: Int) -> Field {
        tag < Self.firstDeclaredTag ? Self.standard[tag] : declared[tag - Self.firstDeclaredTag]
    }

    package func field(named name: String) -> Field? {
        declared.first { $0.name == name } ?? Self.standard.first { $0.name == name }
    }
}

extension Schema: Equatable {
    @usableFromInline
    package static func == (left: Schema, right: Schema) -> Bool {
        left.declared.elementsEqual(right.declared) { $0.name == $1.name && $0.type == $1.type }
    }
}

/// Names that a response may compute. A source's field of such a name is kept apart, to be left out then.
package enum ComputedField: String, CaseIterable {
    case quote, score, scoreParts, distanceKm, unavailable, currency
}
