import StayIndex
import StayModel
import StayRules
import StaySupport

/// Turns criteria into the tiles of one part to visit and the filters to apply to them, cheapest first.
struct FilterPlan {
    let measures: Measures
    private(set) var tiles: [Tile] = []
    private(set) var filters: [any RowFilter] = []
    private let criteria: Criteria
    private let deadline: Deadline

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) {
        self.criteria = criteria
        deadline = context.deadline
        measures = Measures(criteria, in: part, context: context)
        filters.reserveCapacity(8)
    }

    private var filter: Filter { criteria.filter }
    private var segment: Segment { measures.part.segment }

    mutating func addFilters() throws {
        let polygon = filter.polygon.map { PolygonFilter($0, in: segment) }
        let area = chooseTiles(within: polygon)
        if measures.isBudgetEmpty { tiles = [] }
        if case let conversions = measures.query.conversions, conversions.contains(where: { $0 == nil }) {
            tiles.removeAll { [markets = segment.markets] in conversions[markets.index(ofWord: $0.firstWord)] == nil }
        }
        addIDs()
        let homes = 0..<segment.homes.shape.wordCount
        if let byFields = measures.homes.fieldFilters(in: segment.hotels == nil ? tiles : tiles(within: homes)) {
            add(byFields, within: homes)
        } else {
            tiles.removeAll { homes.contains($0.firstWord) }
        }
        try addText()
        filters += area
        if let availability = measures.homes.availability { add([availability], within: homes) }
        // It goes row by row, so it waits for all that work on whole words.
        if let polygon { filters.append(polygon) }
        add(measures.homes.budgetFilters(), within: homes)
        guard let hotels = segment.hotels else { return }
        addHotels(within: hotels.wordsWithoutRoomTypes, rooms: [filter.party])
        addHotels(within: hotels.wordsWithRoomTypes, rooms: filter.rooms)
    }

    private func tiles(within words: Range<Int>) -> [Tile] { tiles.filter { words.contains($0.firstWord) } }

    private mutating func add(_ added: [any RowFilter], within words: Range<Int>) {
        filters += segment.hotels == nil || added.isEmpty ? added : [PartialFilter(added, within: words)]
    }

    private mutating func addHotels(within words: Range<Int>, rooms: [Party]) {
        guard
            let search = HotelSearch(
                measures.query, rooms: rooms, in: segment, tiles: tiles(within: words), scratch: measures.scratch,
                isOver: deadline.isExceeded)
        else { return tiles.removeAll { words.contains($0.firstWord) } }
        measures.hotels.append((words, search))
        add([search] + search.budgetFilters(), within: words)
    }

    /// Keeps the tiles that reach into every area, and returns the filters for the box and the circle.
    private mutating func chooseTiles(within polygon: PolygonFilter?) -> [any RowFilter] {
        let box = filter.boundingBox.map { BoxFilter($0, in: segment) }
        let circle = filter.radiusKm.flatMap { kilometers in
            filter.near.map { CircleFilter(around: $0, meters: kilometers.billionths / 1_000_000, in: segment) }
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

    private mutating func addText() throws {
        let text = criteria.text
        for (position, token) in text.tokens.enumerated() {
            let isPrefix = text.endsInPrefix && position == text.tokens.count - 1
            let inTitle = emptyBitmap()
            let anywhere = emptyBitmap()
            for tag in segment.searchedTags where text.searches(tag: tag) {
                try deadline.check()
                let index = segment.fields.text(tag: tag)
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

    private func emptyBitmap() -> MutableBitmap {
        MutableBitmap(emptyIn: tiles, of: segment.shape, scratch: measures.scratch)
    }

}
