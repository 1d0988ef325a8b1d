import StayModel
import StayRules

/// An amount of a hotel's cheapest division. The lower bound gives each size of room its cheapest offer, as if none ran
/// out, and there is no upper.
final class DivisionMeasure: Measure {
    private static let unbounded = Accommodation.unbounded

    private let amount: OfferAmount
    private let search: DivisionSearch
    private let hotels: HotelIndex
    /// One for each size.
    private let measures: [any Measure]
    /// For each size, the least that a room comes to in each lane.
    private let cheapest: MutableColumn<Float>
    private let buffers: EstimateBuffers

    init(_ amount: OfferAmount, of search: DivisionSearch) {
        self.amount = amount
        self.search = search
        hotels = search.hotels
        measures = search.sizes.map { $0.offers.measure(amount) ?? $0.offers.cost() }
        cheapest = search.scratch.column(count: 64 * measures.count)
        buffers = EstimateBuffers(search.scratch)
    }

    func bounds(of tile: Tile) -> Interval { Interval(low: 0, high: Self.unbounded) }

    func value(ofRow row: Int) -> Int {
        search.choice(forRow: row).value(of: amount, in: hotels.offers, by: search.query.conversions)
    }

    func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        cheapest.fill(with: Self.unbounded)
        for size in measures.indices {
            if let word = block.word {
                boundHotels(of: block, word: word, size: size)
            } else {
                boundWords(of: block.tile, size: size)
            }
        }
        for group in block.groups { result.low[group: group] = leastSum(group: group) }
        result.high.fill(with: Self.unbounded)
        if let word = block.word {
            search.unbounded(inWord: word).forEachBit { result.low[$0] = 0 }
        } else {
            for word in block.tile.words where search.unbounded(inWord: word) != 0 {
                result.low[word - block.tile.firstWord] = 0
            }
        }
        return result.readOnly
    }

    private func boundWords(of tile: Tile, size: Int) {
        let (least, open) = (cheapest.lanes(ofWord: size), search.sizes[size])
        for layer in hotels.layers(of: tile) where layer.words.contains(where: { open[$0] != 0 }) {
            let lows = measures[size].estimate(Block(layer)).low
            let offset = hotels.owner(ofWord: layer.firstWord) - tile.firstWord
            for lane in 0..<layer.wordCount where open[layer.firstWord + lane] != 0 {
                least[offset + lane] = min(least[offset + lane], lows[lane])
            }
        }
    }

    private func boundHotels(of block: Block, word: Int, size: Int) {
        let (least, rooms) = (cheapest.lanes(ofWord: size), hotels.rooms(inWord: word))
        search.sizes[size].forEachBlock(ofWord: word, in: block.tile, lanes: rooms.lanes(of: block.rows)) { offers in
            let lows = measures[size].estimate(offers).low
            offers.rows.forEachBit { least[rooms.row(ofLane: $0)] = min(least[rooms.row(ofLane: $0)], lows[$0]) }
        }
    }

    /// Adds one room at a time, and keeps the least that each number of guests comes to.
    private func leastSum(group: Int) -> Floats {
        let (guests, counts) = (search.query.party.guests, search.roomCounts)
        let none = Floats(repeating: Self.unbounded)
        var sums = InlineArray<17, Floats>(repeating: none)
        var least = none
        sums[0] = .zero
        for rooms in 1...counts.upperBound {
            for housed in (0...guests).reversed() {
                var sum = none
                for size in 0..<min(housed, measures.count) {
                    sum = sum.lesser(sums[housed - size - 1] + cheapest.lanes(ofWord: size)[group: group])
                }
                sums[housed] = sum
            }
            if counts.contains(rooms) { least = least.lesser(sums[guests]) }
        }
        // Each room's amount is converted and rounded by itself, and their floats are added.
        return (least * (1 - 0x1p-19) - Float(counts.upperBound)).greater(.zero)
    }
}
