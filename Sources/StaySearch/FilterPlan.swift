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
    private let deadline: Deadline

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) {
        self.criteria = criteria
        deadline = context.deadline
        measures = Measures(criteria.filter, in: part, today: context.today)
        filters.reserveCapacity(8)
    }

    private var filter: Filter { criteria.filter }
    private var segment: Segment { measures.part.segment }

    mutating func addFilters() throws {
        let area = chooseTiles()
        addIDs()
        for amenity in filter.requiredAmenities { require(anyOf: [Folding.label(amenity)], in: segment.amenities) }
        if !criteria.categories.isEmpty { require(anyOf: criteria.categories, in: segment.categories) }
        try addText()
        if filter.pets > 0 { filters.append(BitmapFilter(segment.petsAllowed)) }
        require(segment.guests, atLeast: filter.party.guests)
        require(segment.bedrooms, atLeast: filter.minBedrooms)
        require(segment.ratings, atLeast: filter.minRating.map { (Self.billionths($0) + 999) / 1_000 })
        filters += area
        // Prices are bounded only for rows that can be booked, so the dates come before them.
        if let availability = measures.availability { filters.append(availability) }
        require(from: filter.minPrice, through: filter.maxPrice) { $0.price() }
        require(from: filter.minTotal, through: filter.maxTotal) { $0.total() }
    }

    /// Keeps the tiles that reach into the box and the circle, and returns the filters for their rows.
    private mutating func chooseTiles() -> [any RowFilter] {
        let box = filter.boundingBox.map { BoxFilter($0, in: segment) }
        let circle = filter.radiusKm.flatMap { kilometers in
            let meters = min(Self.billionths(kilometers) / 1_000_000, DistanceMeasure.unknown / 2)
            return measures.distance().map { RangeFilter($0, in: 0...meters) }
        }
        tiles = box.map { $0.tiles(among: segment.shape.tiles) } ?? Array(segment.shape.tiles)
        if let circle { tiles.removeAll { !circle.mayKeep($0) } }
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

    private mutating func require(anyOf labels: [[UInt8]], in index: LabelIndex) {
        let terms = labels.flatMap(index.keys.terms(equalTo:))
        if terms.isEmpty { tiles = [] }
        if terms.count == 1, case .bitmap(let rows) = index.keys.rows(of: terms[0]) {
            return filters.append(BitmapFilter(rows))
        }
        let rows = emptyBitmap()
        for term in terms { rows.insert(term..<term + 1, of: index.keys, in: tiles) }
        filters.append(BitmapFilter(rows.readOnly))
    }

    private mutating func addText() throws {
        let text = criteria.text
        for (position, token) in text.tokens.enumerated() {
            let isPrefix = text.endsInPrefix && position == text.tokens.count - 1
            func rows(in index: TextIndex, isSearched: Bool, field: (ListingRecord) -> String?) throws -> MutableBitmap
            {
                let rows = emptyBitmap()
                guard isSearched else { return rows }
                try deadline.check()
                rows.insert(index.terms(matching: token, asPrefix: isPrefix), of: index.postings, in: tiles)
                if TextIndex.isApproximate(token) { try confirm(token, in: rows, field: field) }
                return rows
            }
            let inTitle = try rows(in: segment.titleTokens, isSearched: text.searchesTitle, field: \.title)
            let anywhere = try rows(in: segment.placeTokens, isSearched: text.searchesPlace, field: \.place)
            anywhere.formUnion(inTitle.readOnly, in: tiles)
            measures.titleMatches.append(inTitle.readOnly)
            filters.append(BitmapFilter(anywhere.readOnly))
        }
    }

    /// Drops the rows that have only the start of a long unspaced token.
    private func confirm(_ token: Folding.Token, in rows: MutableBitmap, field: (ListingRecord) -> String?) throws {
        for index in tiles.lazy.flatMap(\.words) {
            try rows[index].forEachBit { bit in
                try deadline.check()
                let text = field(segment.record(atRow: index * 64 + bit)) ?? ""
                if !TextQuery(tokens: [token]).isFound(in: text) { rows[index] &= ~(1 << UInt64(bit)) }
            }
        }
    }

    private mutating func require(_ column: SlicedColumn, atLeast least: Int?) {
        guard let least else { return }
        let filter = BoundFilter(column, atLeast: least, scratch: measures.scratch)
        if !filter.keepsAll { filters.append(filter) }
    }

    private mutating func require(from low: Amount?, through high: Amount?, of measure: (Measures) -> (any Measure)?) {
        guard low != nil || high != nil, let measure = measure(measures) else { return }
        if let range = segment.settings.currency.range(from: low, through: high) {
            filters.append(RangeFilter(measure, in: range))
        } else {
            tiles = []
        }
    }

    private func emptyBitmap() -> MutableBitmap {
        MutableBitmap(emptyIn: tiles, of: segment, scratch: measures.scratch)
    }

    /// Undoes the binary rounding of a decimal such as 4.1.
    private static func billionths(_ value: Double) -> Int { Int((value * 1e9).rounded()) }
}
