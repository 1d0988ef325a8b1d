import StayRules

/// An amount of the offers that a hotel is shown with: of the cheapest for one room, and their sum for several.
///
/// Where the rooms must agree on one of several stays, the lower bound lets each have its own best, and there is no upper.
final class HotelMeasure: Measure {
    /// The measures of one party.
    private struct Part {
        let search: RoomSearch
        let rooms: Float
        /// What offers are chosen by, or an amount that rises with it.
        let cost: any Measure
        /// The amount itself, where a dearer offer can have less of it.
        let other: (any Measure)?

        var amount: any Measure { other ?? cost }
    }

    private static let unbounded = Accommodation.unbounded

    private let amount: OfferAmount
    private let search: HotelSearch
    private let hotels: HotelIndex
    private let roomCount: Int
    private let hasUpperBounds: Bool
    private let parts: [Part]
    private let buffers: EstimateBuffers
    /// For each party, and each room type of the word at hand, the least lower and upper bound on an offer's cost.
    private let lows, highs: MutableColumn<Float>
    private let ceilings: MutableLanes<Float>
    private let allRoomsLeft, roomsLeft: MutableLanes<Int32>
    private let ofParty: MutableEstimates

    init(_ amount: OfferAmount, of search: HotelSearch) {
        let scratch = search.scratch
        hasUpperBounds = search.sets.stayCount == 1
        let isChosenByOther =
            hasUpperBounds && amount == .price && (search.query.stay != nil || !search.query.conversions.isEmpty)
        self.amount = amount
        self.search = search
        hotels = search.hotels
        roomCount = search.roomCount
        parts = search.sets.parties.map { party in
            let own = party.offers.measure(amount) ?? party.offers.cost()
            return Part(
                search: party, rooms: Float(party.rooms.count), cost: isChosenByOther ? party.offers.cost() : own,
                other: isChosenByOther ? own : nil)
        }
        buffers = EstimateBuffers(scratch)
        lows = scratch.column(count: 64 * parts.count)
        highs = scratch.column(count: 64 * parts.count)
        ceilings = scratch.lanes()
        allRoomsLeft = scratch.lanes()
        roomsLeft = scratch.lanes()
        ofParty = MutableEstimates(low: scratch.lanes(), high: scratch.lanes())
    }

    func bounds(of tile: Tile) -> Interval {
        var sum = Interval(low: 0, high: 0)
        for part in parts {
            var range = Interval.empty
            for layer in hotels.layers(of: tile) { range.include(part.amount.bounds(of: layer)) }
            sum.add(range, times: part.rooms)
        }
        return widened(sum)
    }

    /// Only the nights, since for most words `least` reads nothing else.
    func prefetch(_ block: Block) {
        guard let word = block.word, let days = parts[0].search.offers.accommodation else { return }
        let lanes = hotels.rooms(inWord: word).lanes(of: block.rows)
        parts[0].search.forEachBlock(ofWord: word, in: block.tile, lanes: lanes, days.prefetchNights)
    }

    func least(in block: Block) -> Float {
        guard let word = block.word, parts[0].other == nil else { return -.infinity }
        let lanes = hotels.rooms(inWord: word).lanes(of: block.rows)
        var sum = Interval(low: 0, high: 0)
        for part in parts {
            var least = Self.unbounded
            part.search.forEachBlock(ofWord: word, in: block.tile, lanes: lanes) {
                least = min(least, part.cost.least(in: $0))
            }
            sum.low += least * part.rooms
        }
        return widened(sum).low
    }

    func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        guard let word = block.word else {
            combine(into: result, lanes: block.rows) { boundWords(of: block.tile, by: $0) }
            return result.readOnly
        }
        result.low.fill(with: Self.unbounded)
        result.high.fill(with: Self.unbounded)
        let lanes = hotels.rooms(inWord: word).lanes(of: block.rows)
        findCheapest(word: word, in: block.tile, lanes: lanes)
        boundCosts(word: word, of: block, into: result)
        guard parts[0].other != nil else { return result.readOnly }
        ceilings.copy(from: result.high.readOnly)
        combine(into: result, lanes: block.rows) { boundContenders(of: $0, word: word, in: block) }
        return result.readOnly
    }

    func value(ofRow row: Int) -> Int {
        search.choice(forRow: row).value(of: amount, in: hotels.offers, by: search.query.conversions)
    }

    /// Each room's amount is converted and rounded by itself, and their floats are added.
    @inline(__always)
    private func widened(_ sum: Interval) -> Interval {
        guard roomCount > 1 else { return sum }
        let rounding = Float(roomCount)
        let high = hasUpperBounds ? sum.high * (1 + 0x1p-19) + rounding : Self.unbounded
        return Interval(low: sum.low * (1 - 0x1p-19) - rounding, high: high)
    }

    /// Adds up the parties.
    /// - Parameter bound: Writes to `ofParty` the range of a party's amount, or an empty one if it has no offer.
    private func combine(into result: MutableEstimates, lanes: UInt64, _ bound: (_ party: Int) -> Void) {
        result.low.fill(with: 0)
        result.high.fill(with: 0)
        for party in parts.indices {
            ofParty.low.fill(with: .infinity)
            ofParty.high.fill(with: -.infinity)
            bound(party)
            for group in 0..<8 {
                result.low[group: group] += ofParty.low[group: group] * parts[party].rooms
                result.high[group: group] += ofParty.high[group: group] * parts[party].rooms
            }
        }
        for lane in 0..<64 {
            let sum = Interval(low: result.low[lane], high: result.high[lane])
            let isKnown = lanes >> UInt64(lane) & 1 != 0 && sum.low < .infinity
            let range = isKnown ? widened(sum) : Interval(low: Self.unbounded, high: 0)
            (result.low[lane], result.high[lane]) = (range.low, range.high)
        }
    }

    private func boundWords(of tile: Tile, by party: Int) {
        let part = parts[party]
        for layer in hotels.layers(of: tile) where layer.words.contains(where: { part.search[$0] != 0 }) {
            let words = part.amount.estimate(Block(layer))
            let offset = hotels.owner(ofWord: layer.firstWord) - tile.firstWord
            for lane in 0..<layer.wordCount where part.search[layer.firstWord + lane] != 0 {
                ofParty.include(Interval(low: words.low[lane], high: words.high[lane]), inLane: offset + lane)
            }
        }
    }

    private func findCheapest(word: Int, in tile: Tile, lanes: UInt64) {
        lows.fill(with: Self.unbounded)
        highs.fill(with: Self.unbounded)
        for (party, part) in parts.enumerated() {
            let cheapest = MutableEstimates(low: lows.lanes(ofWord: party), high: highs.lanes(ofWord: party))
            part.search.forEachBlock(ofWord: word, in: tile, lanes: lanes, part.cost.prefetch)
            part.search.forEachBlock(ofWord: word, in: tile, lanes: lanes) { offers in
                let costs = part.cost.estimate(offers)
                for group in offers.groups {
                    let isOffer = offers.rows.laneMask(group: group)
                    let cost = costs[group: group]
                    cheapest.low[group: group].replace(
                        with: cost.low, where: isOffer .& cost.low .< cheapest.low[group: group])
                    cheapest.high[group: group].replace(
                        with: cost.high, where: isOffer .& cost.high .< cheapest.high[group: group])
                }
            }
        }
    }

    /// For several rooms, the lower bound lets each party have the cheapest rooms as if it were alone, and the upper
    /// bound lets the parties choose in turn.
    private func boundCosts(word: Int, of block: Block, into result: MutableEstimates) {
        let rooms = hotels.rooms(inWord: word)
        let set = search.sets
        guard set.roomCount > 1 else {
            let cheapest = Estimates(low: lows.readOnly.lanes(from: 0), high: highs.readOnly.lanes(from: 0))
            return block.rows.forEachBit { row in
                for lane in rooms.lanes(ofRow: row) {
                    result.low[row] = min(result.low[row], cheapest.low[lane])
                    result.high[row] = min(result.high[row], cheapest.high[lane])
                }
            }
        }
        set.prepare(block.tile)
        let uncounted = set.uncounted(inWord: word, of: block.tile)
        let counts = set.parties.map(\.rooms.count)
        set.readRoomsLeft(inWord: word, of: block.tile, unlimitedIn: rooms.lanes(of: uncounted), into: allRoomsLeft)
        block.rows.forEachBit { row in
            let lanes = rooms.lanes(ofRow: row)
            let isCounted = uncounted >> UInt64(row) & 1 == 0
            func countRooms() {
                for lane in lanes { roomsLeft[lane] = allRoomsLeft[lane] }
            }
            var sum = Interval(low: 0, high: isCounted ? 0 : Self.unbounded)
            for party in counts.indices {
                countRooms()
                sum.low += take(counts[party], of: lanes, at: lows.readOnly.lanes(ofWord: party))
            }
            countRooms()
            for party in counts.indices where hasUpperBounds {
                sum.high += take(counts[party], of: lanes, at: highs.readOnly.lanes(ofWord: party))
            }
            sum = widened(sum)
            result.low[row] = min(result.low[row], sum.low)
            result.high[row] = min(result.high[row], sum.high)
        }
    }

    /// Takes the cheapest rooms that are left, and returns what they cost.
    @inline(__always)
    private func take(_ count: Int, of lanes: Range<Int>, at costs: Lanes<Float>) -> Float {
        var needed = Int32(count)
        var sum: Float = 0
        while needed > 0 {
            var best = (lane: 0, cost: Self.unbounded)
            for lane in lanes where roomsLeft[lane] > 0 && costs[lane] < best.cost { best = (lane, costs[lane]) }
            guard best.cost < Self.unbounded else { return Self.unbounded }
            let taken = min(needed, roomsLeft[best.lane])
            roomsLeft[best.lane] -= taken
            needed -= taken
            sum += best.cost * Float(taken)
        }
        return sum
    }

    /// An offer contends if it leaves the hotel within its ceiling when every other room has its cheapest.
    private func boundContenders(of own: Int, word: Int, in block: Block) {
        let part = parts[own]
        let rooms = hotels.rooms(inWord: word)
        var limits = InlineArray<64, Float>(repeating: 0)
        block.rows.forEachBit { row in
            limits[row] = ceilings[row]
            guard roomCount > 1, ceilings[row] < Self.unbounded else { return }
            for (party, other) in parts.enumerated() {
                let least = rooms.lanes(ofRow: row).reduce(Self.unbounded) { min($0, lows[party * 64 + $1]) }
                limits[row] -= least * (party == own ? other.rooms - 1 : other.rooms)
            }
        }
        part.search.forEachBlock(ofWord: word, in: block.tile, lanes: rooms.lanes(of: block.rows)) { offers in
            let costs = part.cost.estimate(offers)
            var contenders: UInt64 = 0
            offers.rows.forEachBit {
                if costs.low[$0] <= limits[rooms.row(ofLane: $0)] { contenders |= 1 << UInt64($0) }
            }
            guard contenders != 0, let offerWord = offers.word else { return }
            let amounts = part.amount.estimate(Block(offers.tile, word: offerWord, rows: contenders))
            contenders.forEachBit { lane in
                ofParty.include(
                    Interval(low: amounts.low[lane], high: amounts.high[lane]), inLane: rooms.row(ofLane: lane))
            }
        }
    }
}

extension Interval {
    fileprivate mutating func add(_ other: Interval, times: Float) {
        low += other.low * times
        high += other.high * times
    }
}

extension MutableEstimates {
    @inline(__always)
    fileprivate func include(_ range: Interval, inLane lane: Int) {
        low[lane] = min(low[lane], range.low)
        high[lane] = max(high[lane], range.high)
    }
}
