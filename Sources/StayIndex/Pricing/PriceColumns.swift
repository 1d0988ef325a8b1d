import StayRules

/// The columns that a segment has for its price rules.
package struct PriceColumns: Sendable {
    private static let base = AmountColumn("price", usual: nil) { Float($0.record.terms.pricePerNight) }
    private static var all: [any PriceColumn] { [base] + NightlyPrices.columns + AllPriceRules.columns }

    /// Each row's own `pricePerNight`.
    let base: RangedColumn
    private var amounts: [String: RangedColumn] = [:]
    private var lists: [String: (starts: Column<Int>, entries: Column<UInt8>)] = [:]

    init(in sections: Sections, shape: Shape) {
        base = RangedColumn(Self.base.name, in: sections, shape: shape)
        for column in Self.all {
            let name = column.name
            if sections.has(name) || column.isRequired {
                amounts[name] = RangedColumn(name, in: sections, shape: shape)
            } else if sections.has(name + ".starts") {
                lists[name] = (
                    sections.column(name + ".starts", count: shape.wordCount + 1), sections.column(name + ".entries")
                )
            }
        }
    }

    /// Nil if every row has the usual value.
    subscript(column: AmountColumn) -> RangedColumn? { amounts[column.name] }

    /// For a column that is always stored.
    subscript(required column: AmountColumn) -> RangedColumn {
        guard let stored = amounts[column.name] else { preconditionFailure("\(column.name) has a usual value") }
        return stored
    }

    /// Nil if no row has an entry.
    subscript<Entry>(column: ListColumn<Entry>) -> WordLists<Entry>? {
        lists[column.name].map { WordLists(starts: $0.starts, entries: Column($0.entries.bytes)) }
    }

    struct Builder {
        private let columns = PriceColumns.all.map { $0.makeBuilder() }

        /// Takes every row, in order.
        func add(row: Int, _ record: ListingRecord) {
            let terms = RowTerms(record: record, rules: record.rules)
            for column in columns { column.add(row: row, terms) }
        }

        func build(into sections: SectionWriter, shape: Shape) {
            for column in columns { column.build(into: sections, shape: shape) }
        }
    }
}
