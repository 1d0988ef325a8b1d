import StayRecords
import StayRules

/// What a price rule keeps of each row. A segment in which no row has any use for it does not store it.
protocol PriceColumn: AnyObject, Sendable {
    var name: String { get }
    /// Whether every segment stores it.
    var isRequired: Bool { get }

    func makeBuilder() -> any PriceColumnBuilder
}

protocol PriceColumnBuilder: AnyObject {
    /// Takes every row, in order.
    func add(row: Int, _ terms: RowTerms)
    func build(into sections: SectionWriter, shape: Shape)
}

/// An offer with its lists, which are decoded once for all the columns.
struct RowTerms {
    let offer: Offer
    let rules: ListedRules
    let calendar: CalendarExtremes
    let wholeUnit: Money
    /// Whether its day columns hold its room type's prices, which its plan has yet to adjust.
    let sharesDays: Bool

    init(_ offer: Offer, wholeUnit: Money, sharesDays: Bool = false) {
        self.offer = offer
        self.wholeUnit = wholeUnit
        self.sharesDays = sharesDays
        rules = offer.rules
        calendar = CalendarExtremes(offer)
    }

    var terms: Terms { offer.terms }
    /// If so, `Caveats` take the place of its fees for extra guests.
    var isPricedByHeads: Bool { calendar.rates?.mostHeads ?? 0 > 0 }

    subscript(field: StandardField) -> Int? { offer.terms[field] }
}

/// One number for each row. Amounts are in minor units of the row's currency.
final class AmountColumn: PriceColumn {
    let name: String
    /// What a row has that makes no use of the rule. With nil, the column is always stored.
    let usual: Float?
    let value: @Sendable (RowTerms) -> Float

    init(_ name: String, usual: Float? = 0, value: @escaping @Sendable (RowTerms) -> Float) {
        self.name = name
        self.usual = usual
        self.value = value
    }

    var isRequired: Bool { usual == nil }

    func makeBuilder() -> any PriceColumnBuilder { Builder(self) }

    private final class Builder: PriceColumnBuilder {
        private let column: AmountColumn
        /// Empty while every row has been usual.
        private var values: [Float] = []

        init(_ column: AmountColumn) {
            self.column = column
        }

        func add(row: Int, _ terms: RowTerms) {
            let value = column.value(terms)
            if values.isEmpty {
                guard value != column.usual else { return }
                values = Array(repeating: column.usual ?? 0, count: row)
            }
            values.append(value)
        }

        func build(into sections: SectionWriter, shape: Shape) {
            guard !values.isEmpty || column.isRequired else { return }
            RangedColumn.build(column.name, into: sections, shape: shape, values: values)
        }
    }
}

/// Any number of entries for each row. Those of a word lie together, and each names its lane.
final class ListColumn<Entry: BitwiseCopyable>: PriceColumn {
    let name: String
    /// Whether a row can have any, which is quicker to ask than for an empty list.
    let concerns: @Sendable (RowTerms) -> Bool
    let entries: @Sendable (RowTerms, _ lane: UInt8) -> [Entry]

    init(
        _ name: String, concerns: @escaping @Sendable (RowTerms) -> Bool = { $0.offer.hasRules },
        entries: @escaping @Sendable (RowTerms, _ lane: UInt8) -> [Entry]
    ) {
        self.name = name
        self.concerns = concerns
        self.entries = entries
    }

    var isRequired: Bool { false }

    func makeBuilder() -> any PriceColumnBuilder { Builder(self) }

    private final class Builder: PriceColumnBuilder {
        private let column: ListColumn<Entry>
        private var entries: [Entry] = []
        private var starts: [Int] = []

        init(_ column: ListColumn<Entry>) {
            self.column = column
        }

        func add(row: Int, _ terms: RowTerms) {
            if row % 64 == 0 { starts.append(entries.count) }
            if column.concerns(terms) { entries += column.entries(terms, UInt8(row % 64)) }
        }

        func build(into sections: SectionWriter, shape: Shape) {
            guard !entries.isEmpty else { return }
            sections.store(column.name + ".entries", entries)
            sections.store(column.name + ".starts", starts + [entries.count])
        }
    }
}

/// A `ListColumn` as a segment holds it.
struct WordLists<Entry: BitwiseCopyable> {
    let starts: Column<Int>
    let entries: Column<Entry>

    @inline(__always)
    subscript(word: Int) -> Column<Entry> { entries.part(from: starts[word], count: starts[word + 1] - starts[word]) }

    @inline(__always)
    func prefetch(_ block: Block) {
        guard let word = block.word else { return }
        for entry in stride(from: starts[word], to: starts[word + 1], by: 64 / MemoryLayout<Entry>.stride) {
            entries.prefetch(entry)
        }
    }
}
