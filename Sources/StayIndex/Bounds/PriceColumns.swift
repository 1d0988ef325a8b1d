import StayRules

/// The columns that a segment has for its price rules.
package struct PriceColumns: Sendable {
    private static let base = AmountColumn("price", usual: nil) { Float($0.terms.pricePerNight) }
    private static let undated = AmountColumn("price.undated", usual: nil) {
        Float($0.terms.undatedPrice(wholeUnit: $0.wholeUnit))
    }
    private static let fractional = AmountColumn("price.fractional") {
        $0.terms.pricePerNight % $0.wholeUnit == 0 ? 0 : 1
    }
    private static var all: [any PriceColumn] {
        [base, fractional, Caveats.column, PlanCodes.column] + NightlyPrices.columns + AllPriceRules.columns
    }

    /// Each row's own `pricePerNight`.
    let base: RangedColumn
    /// What a response shows of it without dates, which differs under a plan that adjusts it.
    let undated: RangedColumn
    /// They are few, and each search looks for them all: that is quicker without hashing.
    private var amounts: [(id: ObjectIdentifier, column: RangedColumn)] = []
    private var lists: [(id: ObjectIdentifier, starts: Column<Int>, entries: Column<UInt8>)] = []

    init(in sections: Sections, shape: Shape) {
        base = RangedColumn(Self.base.name, in: sections, shape: shape)
        undated = sections.has(Self.undated.name) ? RangedColumn(Self.undated.name, in: sections, shape: shape) : base
        for column in Self.all {
            let name = column.name
            if sections.has(name) || column.isRequired {
                amounts.append((ObjectIdentifier(column), RangedColumn(name, in: sections, shape: shape)))
            } else if sections.has(name + ".starts") {
                let starts: Column<Int> = sections.column(name + ".starts", count: shape.wordCount + 1)
                lists.append((ObjectIdentifier(column), starts, sections.column(name + ".entries")))
            }
        }
    }

    /// 1 where the row's own price is no whole amount, so that a response does not round its prices. Nil if all are.
    var fractional: RangedColumn? { self[Self.fractional] }

    /// Nil if every row has the usual value.
    subscript(column: AmountColumn) -> RangedColumn? { amounts.first { $0.id == ObjectIdentifier(column) }?.column }

    /// For a column that is always stored.
    subscript(required column: AmountColumn) -> RangedColumn {
        guard let stored = self[column] else { preconditionFailure("\(column.name) has a usual value") }
        return stored
    }

    /// Nil if no row has an entry.
    subscript<Entry>(column: ListColumn<Entry>) -> WordLists<Entry>? {
        lists.first { $0.id == ObjectIdentifier(column) }.map {
            WordLists(starts: $0.starts, entries: Column($0.entries.bytes))
        }
    }

    struct Builder {
        private let columns: [any PriceColumnBuilder]

        init(forHotels: Bool) {
            columns = (PriceColumns.all + (forHotels ? [PriceColumns.undated] : [])).map { $0.makeBuilder() }
        }

        /// Takes every row, in order.
        func add(row: Int, _ terms: RowTerms) {
            for column in columns { column.add(row: row, terms) }
        }

        func build(into sections: SectionWriter, shape: Shape) {
            for column in columns { column.build(into: sections, shape: shape) }
        }
    }
}
