import StayModel
import StayRules

/// The numbers by which a row refuses a stay or a party, whatever its calendar blocks.
package struct StayLimits: Sendable {
    enum Limit: Int, CaseIterable {
        /// Of those in force on any day.
        case leastMaxNights, greatestMaxNights
        /// Of the `minNightsThrough` above 1. Zero if there is none.
        case leastThrough, greatestThrough
        case noticeDays, advanceDays, cancellationDays, adults, children
        /// It limits only a search without dates, since a calendar can replace it.
        case roomCount
    }

    private let columns: [SlicedColumn]

    init(in sections: Sections, shape: Shape) {
        columns = Limit.allCases.map { SlicedColumn("limit\($0.rawValue)", in: sections, shape: shape) }
    }

    var hasThroughRules: Bool { self[.greatestThrough].distinct.last ?? 0 > 0 }

    /// Whether some row asks for notice, or limits how far ahead it is booked.
    var countsDays: Bool {
        self[.noticeDays].distinct.last ?? 0 > 0 || self[.advanceDays].distinct.first ?? .max < .max
    }

    subscript(limit: Limit) -> SlicedColumn { columns[limit.rawValue] }

    /// Those that hold on all dates.
    func filters(for party: Party, needsFreeCancellation: Bool, hasDates: Bool, scratch: Scratch) -> [any RowFilter] {
        let lacksRooms = !hasDates && self[.roomCount].distinct.first == 0
        let limitsChildren = party.children > 0 && self[.children].distinct.first ?? .max < party.children
        guard
            needsFreeCancellation || lacksRooms || self[.adults].distinct.first ?? .max < party.adults || limitsChildren
        else {
            return []
        }
        let work: MutableLanes<UInt64> = scratch.lanes()
        var thresholds = [Threshold(self[.adults], bound: party.adults, keepsAbove: true, above: work)]
        if needsFreeCancellation {
            thresholds.append(Threshold(self[.cancellationDays], bound: .max, keepsAbove: false, above: work))
        }
        if limitsChildren {
            thresholds.append(Threshold(self[.children], bound: party.children, keepsAbove: true, above: work))
        }
        if lacksRooms { thresholds.append(Threshold(self[.roomCount], bound: 1, keepsAbove: true, above: work)) }
        return thresholds.map(BoundFilter.init)
    }

    /// Those that depend on how far off the check-in is.
    func thresholds(
        checkingIn day: CalendarDay, today: Today, needsFreeCancellation: Bool, work: MutableLanes<UInt64>
    )
        -> [Threshold]
    {
        var thresholds: [Threshold] = []
        func add(_ limit: Limit, bound: Int, keepsAbove: Bool) {
            let threshold = Threshold(self[limit], bound: bound, keepsAbove: keepsAbove, above: work)
            if !threshold.keepsAll { thresholds.append(threshold) }
        }
        if needsFreeCancellation {
            add(.cancellationDays, bound: today.latest.distance(to: day) + 1, keepsAbove: false)
        }
        add(.noticeDays, bound: today.notice(before: day) + 1, keepsAbove: false)
        add(.advanceDays, bound: today.earliest.distance(to: day), keepsAbove: true)
        return thresholds
    }

    struct Builder {
        private var values = Limit.allCases.map { _ in [Int]() }

        /// Takes every row, in order.
        mutating func add(_ row: RowTerms) {
            func capped(_ nights: Int?) -> Int { min(nights ?? .max, SearchLimits.maxNights) }
            let terms = row.terms
            let usual = capped(terms[.maxNights])
            let calendar = row.calendar
            for limit in Limit.allCases {
                let value =
                    switch limit {
                    case .leastMaxNights: min(usual, calendar.maxNights?.lowerBound ?? usual)
                    case .greatestMaxNights: max(usual, capped(calendar.maxNights?.upperBound ?? usual))
                    case .leastThrough: calendar.through?.lowerBound ?? 0
                    case .greatestThrough: calendar.through?.upperBound ?? 0
                    case .noticeDays: terms[.advanceNoticeDays] ?? 0
                    case .advanceDays: terms[.maxAdvanceDays] ?? .max
                    case .cancellationDays: terms[.freeCancellationDays] ?? .max
                    case .adults: terms[.maxAdults] ?? .max
                    case .children: terms[.maxChildren] ?? .max
                    case .roomCount: min(terms.roomCount, SearchLimits.maxRooms)
                    }
                values[limit.rawValue].append(value)
            }
        }

        func build(into sections: SectionWriter, shape: Shape) {
            for (index, values) in values.enumerated() {
                SlicedColumn.build("limit\(index)", into: sections, shape: shape, values: values)
            }
        }
    }
}
