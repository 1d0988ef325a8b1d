import StayRules

/// The attributes that the importer and the generator declare, for one listing.
struct UsualAttributes {
    static let types: [String: FieldType] = [
        "bathrooms": .number(.decimal), "beds": .number(.decimal), "instantBook": .boolean, "neighbourhood": .label,
        "propertyType": .label,
    ]
    static let schema = Schema(declaring: types)

    /// In millionths.
    var bathrooms: Int?
    var beds: Int?
    var instantBook: Bool?
    var neighbourhood: String?
    var propertyType: String?

    /// - Parameter schema: It may declare others too.
    func add(to listing: inout Listing, in schema: Schema = schema) {
        // In the order of their names, as the schema has them.
        let values: [FieldValue?] = [
            bathrooms.map(FieldValue.scalar), beds.map { .scalar($0 * 1_000_000) },
            instantBook.map { .scalar($0 ? 1 : 0) },
            neighbourhood.map(FieldValue.text), propertyType.map(FieldValue.text),
        ]
        for (field, value) in zip(schema.declared.filter { Self.types[$0.name] != nil }, values) {
            listing[tag: field.tag] = value
        }
    }
}
