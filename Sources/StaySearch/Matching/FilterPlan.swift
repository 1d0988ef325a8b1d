import StayIndex
import StayModel
import StayRules
import StaySupport

/// Turns criteria into the tiles of one part to visit and the filters to apply to them, cheapest first.
struct FilterPlan {
    private(set) var measures: Measures
    private(set) var tiles: [Tile] = []
    private(set) var filters: [any RowFilter] = []
    private let criteria: Criteria
    private let scope: Condition?
    private let deadline: Deadline

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) {
        self.criteria = criteria
        scope = context.scope
        deadline = context.deadline
        measures = Measures(criteria, in: part, context: context)
        filters.reserveCapacity(8)
    }

    private var filter: Filter { criteria.filter }
    private var segment: Segment { measures.part.segment }

    mutating func addFilters() throws {
        let polygon = filter.polygon.map { PolygonFilter($0, in: segment) }
        let area = chooseTiles(within: polygon)
        if case let conversions = measures.conversions, conversions.contains(where: { $0 == nil }) {
            tiles.removeAll { [markets = segment.markets] in conversions[markets.index(ofWord: $0.firstWord)] == nil }
        }
        addIDs()
        add(scope.map { .all([$0, criteria.condition]) } ?? criteria.condition)
        filters += segment.limits.filters(
            for: filter.party, needsFreeCancellation: filter.freeCancellation, scratch: measures.scratch)
        try addText()
        filters += area
        // Prices are bounded only for rows that can be booked, so the dates come before them.
        if let availability = measures.availability { filters.append(availability) }
        // It goes row by row, so it waits for all that work on whole words.
        if let polygon { filters.append(polygon) }
        require(from: filter.minPrice, through: filter.maxPrice) { $0.price() }
        require(from: filter.minTotal, through: filter.maxTotal) { $0.total() }
    }

    /// Keeps the tiles that reach into every area, and returns the filters for the box and the circle.
    private mutating func chooseTiles(within polygon: PolygonFilter?) -> [any RowFilter] {
        let box = filter.boundingBox.map { BoxFilter($0, in: segment) }
        let circle = filter.radiusKm.flatMap { kilometers in
            let meters = min(kilometers.billionths / 1_000_000, DistanceMeasure.unknown / 2)
            return measures.distance().map { RangeFilter($0, in: 0...meters) }
        }
        tiles = box.map { $0.tiles(among: segment.shape.tiles) } ?? Array(segment.shape.tiles)
        if let circle { tiles.removeAll { !circle.mayKeep($0) } }
        if let polygon { tiles.removeAll { !polygon.mayKeep($0) } }
        return [box as (any RowFilter)?, circle].compactMap(\.self)
    }

    private mutating func addIDs() {
        guard let ids = filter.ids else { return }
        let rows = ids.compactMap(segment.row(of:)).sorted()
        tiles.removeAll { tile in
            let next = rows.indices.partitionPoint { rows[$0] >= tile.rows.lowerBound }
            return next == rows.count || rows[next] >= tile.rows.upperBound
        }
        let bitmap = emptyBitmap()
        for row in rows { bitmap.insert(row: row) }
        filters.append(BitmapFilter(bitmap.readOnly))
    }

    private mutating func add(_ condition: Condition) {
        switch ConditionCompiler(for: segment, tiles: tiles, scratch: measures.scratch).compile(condition) {
        case .everyRow: break
        case .noRow: tiles = []
        case .some(let filter): filters.append(filter)
        }
    }

    private mutating func addText() throws {
        let text = criteria.text
        for (position, token) in text.tokens.enumerated() {
            let isPrefix = text.endsInPrefix && position == text.tokens.count - 1
            let inTitle = emptyBitmap()
            let anywhere = emptyBitmap()
            for tag in segment.searchedTags where text.searches(tag: tag) {
                try deadline.check()
                let index = segment.textIndex(tag: tag)
                let rows = tag == StandardField.title.tag ? inTitle : anywhere
                let terms = index.terms(matching: token, asPrefix: isPrefix)
                guard TextIndex.isApproximate(token) else {
                    rows.insert(terms, of: index.postings, in: tiles)
                    continue
                }
                let likely = emptyBitmap()
                likely.insert(terms, of: index.postings, in: tiles)
                try confirm(token, inField: tag, of: likely.readOnly, into: rows)
            }
            anywhere.formUnion(inTitle.readOnly, in: tiles)
            measures.titleMatches.append(inTitle.readOnly)
            filters.append(BitmapFilter(anywhere.readOnly))
        }
    }

    /// Leaves out the rows that have only the start of a long unspaced token.
    private func confirm(_ token: Folding.Token, inField tag: Int, of likely: Bitmap, into rows: MutableBitmap) throws {
        for word in tiles.lazy.flatMap(\.words) {
            try likely[word].forEachBit { bit in
                try deadline.check()
                let text = segment.record(atRow: word * 64 + bit).texts(tag: tag).first ?? ""
                if TextQuery(tokens: [token]).isFound(in: text) { rows.insert(row: word * 64 + bit) }
            }
        }
    }

    private mutating func require(from low: Amount?, through high: Amount?, of measure: (Measures) -> (any Measure)?) {
        guard low != nil || high != nil, let measure = measure(measures) else { return }
        if let range = measures.currency.range(from: low, through: high) {
            filters.append(RangeFilter(measure, in: range))
        } else {
            tiles = []
        }
    }

    private func emptyBitmap() -> MutableBitmap {
        MutableBitmap(emptyIn: tiles, of: segment, scratch: measures.scratch)
    }

}
