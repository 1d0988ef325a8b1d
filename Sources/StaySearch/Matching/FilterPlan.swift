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
    let deadline: Deadline

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) {
        self.criteria = criteria
        deadline = context.deadline
        measures = Measures(criteria, in: part, context: context)
        filters.reserveCapacity(8)
    }

    private var filter: Filter { criteria.filter }
    var segment: Segment { measures.part.segment }

    /// - Parameter wording: That of a forgiving text.
    /// - Parameter number: The part's place in its snapshot.
    mutating func addFilters(wording: WeighedWording?, ofPart number: Int) throws {
        let polygon = try addUndatedFilters(wording: wording, ofPart: number)
        addStayFilters(between: polygon)
    }

    /// Those that hold on any dates. They leave hotels' offers alone.
    mutating func addOnlyUndatedFilters(wording: WeighedWording?, ofPart number: Int) throws {
        if let polygon = try addUndatedFilters(wording: wording, ofPart: number) { filters.append(polygon) }
    }

    /// The others, for rows that have passed those.
    mutating func addStayFilters(to rows: RowSet) {
        tiles = rows.tiles
        filters.append(BitmapFilter(rows.words))
        addStayFilters(between: nil)
    }

    private var homes: Range<Int> { 0..<segment.homes.shape.wordCount }

    /// Returns the polygon's, which goes row by row, and so waits for all that work on whole words.
    private mutating func addUndatedFilters(wording: WeighedWording?, ofPart number: Int) throws -> PolygonFilter? {
        let polygon = filter.polygon.map { PolygonFilter($0, in: segment) }
        let area = chooseTiles(within: polygon)
        if measures.isBudgetEmpty { tiles = [] }
        if case let conversions = measures.query.conversions, conversions.contains(where: { $0 == nil }) {
            tiles.removeAll { [markets = segment.markets] in conversions[markets.index(ofWord: $0.firstWord)] == nil }
        }
        addIDs()
        if let byFields = measures.homes.fieldFilters(in: segment.hotels == nil ? tiles : tiles(within: homes)) {
            add(byFields, within: homes)
        } else {
            tiles.removeAll { [homes] in homes.contains($0.firstWord) }
        }
        if let wording { try addText(wording, ofPart: number) } else { try addExactText(criteria.text) }
        filters += area
        return polygon
    }

    private mutating func addStayFilters(between polygon: PolygonFilter?) {
        if let availability = measures.homes.availability { add([availability], within: homes) }
        if let polygon { filters.append(polygon) }
        add(measures.homes.budgetFilters(), within: homes)
        guard let hotels = segment.hotels else { return }
        addHotels(within: hotels.wordsWithoutRoomTypes, rooms: [filter.party])
        addHotels(within: hotels.wordsWithRoomTypes, rooms: filter.parties, dividedAmong: filter.roomCounts)
    }

    private func tiles(within words: Range<Int>) -> [Tile] { tiles.filter { words.contains($0.firstWord) } }

    private mutating func add(_ added: [any RowFilter], within words: Range<Int>) {
        filters += segment.hotels == nil || added.isEmpty ? added : [PartialFilter(added, within: words)]
    }

    private mutating func addHotels(
        within words: Range<Int>, rooms: [Party], dividedAmong counts: ClosedRange<Int>? = nil
    ) {
        let (query, own, scratch) = (measures.query, tiles(within: words), measures.scratch)
        let search: (any HotelFinder)? =
            if let counts {
                DivisionSearch(
                    query, roomCounts: counts, in: segment, tiles: own, scratch: scratch, patience: deadline.patience)
            } else {
                HotelSearch(query, rooms: rooms, in: segment, tiles: own, scratch: scratch, isOver: deadline.isExceeded)
            }
        guard let search else { return tiles.removeAll { words.contains($0.firstWord) } }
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

    /// Keeps only these rows, and only the tiles that have any, which spares later filters most of their work.
    mutating func require(_ rows: Bitmap) {
        tiles.removeAll { tile in tile.words.allSatisfy { rows[$0] == 0 } }
        filters.append(BitmapFilter(rows))
    }

    func emptyBitmap() -> MutableBitmap {
        MutableBitmap(emptyIn: tiles, of: segment.shape, scratch: measures.scratch)
    }

}
