import StayRules

/// The offers that can take one room's party. Rooms with the same party share one.
final class RoomSearch {
    let offers: OfferSearch
    /// The places in the query of the rooms that have this party.
    let rooms: [Int]
    private let hotels: HotelIndex
    private let filters: [any RowFilter]
    private let matched: MutableBitmap

    init(_ offers: OfferSearch, rooms: [Int], filters: [any RowFilter], in hotels: HotelIndex, scratch: Scratch) {
        self.offers = offers
        self.rooms = rooms
        self.hotels = hotels
        self.filters = filters
        matched = scratch.column(count: hotels.offers.shape.paddedWordCount)
    }

    var allMatched: Bitmap { matched.readOnly }

    /// The matching offers of a word, in a tile that it has been through.
    @inline(__always)
    subscript(word: Int) -> UInt64 { matched[word] }

    /// Finds the matching offers of some room types.
    /// - Parameter wanted: A lane for each of the tile's words.
    func findOffers(in tile: Tile, of wanted: Lanes<UInt64>) {
        for layer in hotels.layers(of: tile) {
            let rows = matched.lanes(from: layer.firstWord)
            let offset = hotels.owner(ofWord: layer.firstWord) - tile.firstWord
            let occupied = hotels.occupied.lanes(from: layer.firstWord)
            var anyRow: UInt64 = 0
            rows.fill(with: 0)
            for lane in 0..<layer.wordCount {
                rows[lane] = occupied[lane] & wanted[offset &+ lane]
                anyRow |= rows[lane]
            }
            guard anyRow != 0 else { continue }
            for index in filters.indices { filters[index].narrow(rows, in: layer) }
        }
    }

    /// Writes the room types that have a matching offer, a lane for each of the tile's words.
    func findRoomTypes(in tile: Tile, into result: MutableLanes<UInt64>) {
        result.fill(with: 0)
        for layer in hotels.layers(of: tile) {
            let rows = matched.readOnly.lanes(from: layer.firstWord)
            let offset = hotels.owner(ofWord: layer.firstWord) - tile.firstWord
            for lane in 0..<layer.wordCount { result[offset &+ lane] |= rows[lane] }
        }
    }

    /// Writes for each arrival day the room types, among some lanes of a word, that have a matching offer from that day.
    func findRoomTypes(inWord word: Int, of tile: Tile, lanes: UInt64, byArrival result: MutableBitmap) {
        result.fill(with: 0)
        forEachBlock(ofWord: word, in: tile, lanes: lanes) { block in
            guard let open = offers.availability?.openRows(inWord: block.word ?? 0, of: block.tile) else { return }
            for arrival in result.indices { result[arrival] |= open[arrival] & block.rows }
        }
    }

    /// Adds the room types that have a matching offer whose days the index does not describe.
    /// - Parameter wider: A search whose offers count in place of its own.
    func addDoubts(in tile: Tile, among wider: RoomSearch? = nil, to result: MutableLanes<UInt64>) {
        let matched = (wider ?? self).matched
        for layer in hotels.layers(of: tile) {
            guard let doubts = offers.availability?.unpriceable(in: layer) else { return }
            let offset = hotels.owner(ofWord: layer.firstWord) - tile.firstWord
            for lane in 0..<layer.wordCount { result[offset &+ lane] |= matched[layer.firstWord + lane] & doubts[lane] }
        }
    }

    /// Gives the matching offers of some lanes of a word of the segment, layer by layer.
    @inline(__always)
    func forEachBlock(ofWord owner: Int, in tile: Tile, lanes: UInt64, _ body: (Block) -> Void) {
        for layer in hotels.layers(of: tile) {
            guard let word = hotels.word(of: layer, repeating: owner), case let rows = self[word] & lanes, rows != 0
            else { continue }
            body(Block(layer, word: word, rows: rows))
        }
    }
}
