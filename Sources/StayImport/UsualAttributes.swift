import StayRules

/// The attributes that the importer and the generator declare, for one listing.
struct UsualAttributes {
    static let schema = Schema(declaring: [
        "bathrooms": .number(.decimal), "beds": .number(.decimal), "instantBook": .boolean, "neighbourhood": .label,
        "propertyType": .label,
    ])

    /// In millionths.
    var bathrooms: Int?
    var beds: Int?
    var instantBook: Bool?
    var neighbourhood: String?
    var propertyType: String?

    func add(to listing: inout Listing) {
        // In the order of their names, as the schema has them.
        let values: [FieldValue?] = [
            bathrooms.map(FieldValue.scalar), beds.map { .scalar($0 * 1_000_000) },
            instantBook.map { .scalar($0 ? 1 : 0) },
            neighbourhood.map(FieldValue.text), propertyType.map(FieldValue.text),
        ]
        for (field, value) in zip(Self.schema.declared, values) { listing[tag: field.tag] = value }
    }
}
