/// The counts that came with a page.
public struct Facets: Hashable, Sendable {
    public struct Count: Hashable, Codable, Sendable {
        public let value: String
        public let count: Int

        package init(value: String, count: Int) {
            self.value = value
            self.count = count
        }
    }

    public struct PriceBucket: Hashable, Codable, Sendable {
        public let from: Amount
        /// Exclusive; nil in the last bucket.
        public let to: Amount?
        public let count: Int

        package init(from: Amount, to: Amount?, count: Int) {
            self.from = from
            self.to = to
            self.count = count
        }
    }

    /// One count of any facet: of a value, of a range of values, or of a range of amounts.
    private struct Entry: Hashable, Codable {
        var value, min, max: AttributeValue?
        var from, to: Amount?
        let count: Int
    }

    private var entries: [String: [Entry]]

    /// The most common among the matches.
    public var amenities: [Count]? {
        get { labels("amenities") }
        set { entries["amenities"] = newValue?.map { Entry(value: AttributeValue($0.value), count: $0.count) } }
    }

    /// Counted without the category filter, so that the other categories keep their counts.
    public var category: [Count]? {
        get { labels("category") }
        set { entries["category"] = newValue?.map { Entry(value: AttributeValue($0.value), count: $0.count) } }
    }

    /// Counted without the price filter.
    public var price: [PriceBucket]? {
        get { amounts("price") }
        set { entries["price"] = newValue?.map { Entry(from: $0.from, to: $0.to, count: $0.count) } }
    }

    /// Of what the guest pays in all, counted without `minTotal` and `maxTotal`.
    public var total: [PriceBucket]? { amounts("total") }

    /// The values of a label or a Boolean, the most common first. Nil if they were not asked for.
    public func counts<Value>(of attribute: SearchAttribute<Value>) -> [(value: Value, count: Int)]? {
        entries[attribute.name]?.compactMap { entry in entry.value.flatMap(Value.init).map { ($0, entry.count) } }
    }

    /// The ranges of a number or a day, rising. Nil if they were not asked for.
    public func ranges<Value: OrderedAttributeScalar>(
        of attribute: SearchAttribute<Value>
    ) -> [(range: ClosedRange<Value>, count: Int)]? {
        entries[attribute.name]?.compactMap { entry in
            guard let low = entry.min.flatMap(Value.init), let high = entry.max.flatMap(Value.init), low <= high else {
                return nil
            }
            return (low...high, entry.count)
        }
    }

    private func labels(_ name: String) -> [Count]? {
        counts(of: SearchAttribute<String>(name))?.map { Count(value: $0.value, count: $0.count) }
    }

    private func amounts(_ name: String) -> [PriceBucket]? {
        entries[name]?.compactMap { entry in entry.from.map { PriceBucket(from: $0, to: entry.to, count: entry.count) }
        }
    }
}

extension Facets: Codable {
    /// As a dictionary, whose keys no key strategy changes: they are the owner's names.
    public init(from decoder: any Decoder) throws {
        entries = try decoder.singleValueContainer().decode([String: [Entry]?].self).compactMapValues { $0 }
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(entries)
    }
}
