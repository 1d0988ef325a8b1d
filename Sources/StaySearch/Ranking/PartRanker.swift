import StayIndex
import StayModel
import StayRecords
import StayRules

/// Relates an order to one part: its keys as measures, and any listing's position on their scales.
struct PartRanker {
    let matches: PartMatches
    private let order: Order
    /// One for each key, and last the id.
    private let axes: [CandidateFinder.Axis]

    init(_ matches: PartMatches, order: Order) {
        self.matches = matches
        self.order = order
        let measures = matches.measures
        let segment = matches.part.segment
        let byID = ColumnMeasure.rank(in: segment.byID, scratch: measures.scratch)
        var axes = order.keys.map { key in
            let measure: (any Measure)? =
                switch key {
                case .sort(.recommended): measures.score()
                case .sort(.priceLowToHigh), .sort(.priceHighToLow): measures.price()
                case .sort(.totalLowToHigh), .sort(.totalHighToLow): measures.measure(.total)
                // Cursors hold this number for the unrated.
                case .sort(.guestRating):
                    measures.attribute(tag: StandardField.rating.tag, isDescending: true, missingValue: -1)
                case .attribute(let tag, let isDescending): measures.attribute(tag: tag, isDescending: isDescending)
                case .sort(.distance): measures.distance()
                case .sort(.name): ColumnMeasure.rank(in: segment.byName, scratch: measures.scratch)
                case .sourcePosition: ColumnMeasure.rank(in: segment.byPosition, scratch: measures.scratch)
                }
            guard let measure else { preconditionFailure("A valid query has what its sort keys need") }
            return CandidateFinder.Axis(measure: measure, isDescending: key.isDescending)
        }
        axes.append(CandidateFinder.Axis(measure: byID, isDescending: false))
        self.axes = axes
    }

    private var segment: Segment { matches.part.segment }

    /// Every row that could be among the first `wanted` after `start`, leaving out those surely after `end`.
    func candidates(
        wanted: Int, after start: SortPosition?, upTo end: SortPosition?, deadline: Deadline
    ) throws -> [CandidateFinder.Candidate] {
        // Placing an id takes a search through the records, which costs more than pricing a few ties would.
        let limit = end.map { CandidateFinder.Bound(first: place($0, onAxis: 0).high, second: .infinity) }
        var finder = CandidateFinder(
            primary: axes[0], tie: axes[1], wanted: wanted, after: start.map(bounds), upTo: limit,
            scratch: matches.measures.scratch)
        return try finder.scan(matches.rows, deadline: deadline)
    }

    /// Exact.
    func sorted(_ candidates: [CandidateFinder.Candidate], deadline: Deadline) throws -> [Hit] {
        let scratch = matches.measures.scratch
        let rows: MutableColumn<Int> = scratch.column(count: candidates.count)
        for index in candidates.indices { rows[index] = candidates[index].row }
        segment.prefetchRecords(atRows: rows.readOnly.part(from: 0, count: min(rows.count, SearchLimits.maxPageSize)))
        // Row by row, so that each is priced once for all its keys.
        let values: MutableColumn<SIMD4<Int>> = scratch.column(count: rows.count)
        let sorted: MutableColumn<Keyed> = scratch.column(count: rows.count)
        for place in rows.indices {
            try deadline.check()
            values[place] = .zero
            for axis in axes.indices { values[place][axis] = axes[axis].measure.value(ofRow: rows[place]) }
            sorted[place] = Keyed(key: 0, place: place)
        }
        // The sort is stable, so the last key goes first.
        let spare: MutableColumn<Keyed> = scratch.column(count: rows.count)
        for axis in axes.indices.reversed() {
            let flip = axes[axis].isDescending ? Int.max : .min
            for index in sorted.indices {
                sorted[index].key = UInt64(truncatingIfNeeded: values[sorted[index].place][axis] ^ flip)
            }
            sorted.sortByKey(spare: spare)
        }
        return sorted.readOnly.map { [matches] entry in
            let own = values[entry.place]
            let keys = SIMD3(own.x, order.keys.count > 1 ? own.y : 0, order.keys.count > 2 ? own.z : 0)
            return Hit(matches: matches, row: rows[entry.place], values: keys)
        }
    }

    private func bounds(of position: SortPosition) -> (low: CandidateFinder.Bound, high: CandidateFinder.Bound) {
        let first = place(position, onAxis: 0)
        let second = place(position, onAxis: 1)
        let isExact = first.low == first.high
        return (
            CandidateFinder.Bound(first: first.low, second: isExact ? second.low : -.infinity).widened(to: -.infinity),
            CandidateFinder.Bound(first: first.high, second: isExact ? second.high : .infinity).widened(to: .infinity)
        )
    }

    private func place(_ position: SortPosition, onAxis index: Int) -> Interval {
        func search<Key>(
            _ ordering: Ordering, for key: Key, of field: (ListingRecord) -> Key, by precedes: (Key, Key) -> Bool
        )
            -> Interval
        {
            ordering.position { row in
                let own = field(segment.record(atRow: row))
                return precedes(own, key) ? -1 : precedes(key, own) ? 1 : 0
            }
        }
        guard index < order.keys.count else {
            return search(segment.byID, for: position.id, of: \.id) { $0.precedes($1) }
        }
        return switch order.keys[index] {
        case .sort(.name):
            search(segment.byName, for: position.name, of: \.pieces.nameKey) { $0.lexicographicallyPrecedes($1) }
        case .sourcePosition: search(segment.byPosition, for: position.values[index], of: \.position, by: <)
        default: axes[index].oriented(axes[index].measure.position(of: position.values[index]))
        }
    }
}
