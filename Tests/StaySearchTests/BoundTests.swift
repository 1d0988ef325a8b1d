import StayIndex
import StayModel
import StayRules
import TestSupport
import Testing

/// Whatever a tile, a word or a row is estimated at, low ≤ exact ≤ high.
struct BoundTests {
    /// With every price rule at once, and from seed 26 on with rates too.
    @Test(arguments: UInt64(20)...29)
    func everyBoundHoldsTheExactAmount(seed: UInt64) throws {
        var world = World(seed: seed, size: 250, tileCapacity: 128, isOneCity: seed % 3 != 0, hasPriceRules: true)
        var listings = world.plain.listings
        for place in listings.indices where seed > 25 { world.sampler.addRates(to: &listings[place]) }
        let part = Snapshot(listings, settings: world.plain.settings, tileCapacity: 128).parts[0]
        var checked = 0
        var tight = 0
        for _ in 0..<40 {
            let query = world.nextQuery()
            guard let stay = query.filter.stay(promoCode: query.promoCode.flatMap { PromoCode($0) }) else { continue }
            let scratch = Scratch()
            let availability = Availability(stay, in: part.segment.homes, now: .time(Sampler.now), scratch: scratch)
            let accommodation = Accommodation(availability, scratch: scratch)
            let rows = RowSet(
                in: part, tiles: Array(part.segment.shape.tiles), filters: [availability], scratch: scratch
            ) {}
            let conversions = part.segment.markets.all.map {
                Conversion(
                    from: $0.currency, to: world.plain.currency(of: query), at: world.plain.settings.exchangeRates)
            }
            let own: [any Measure] = [
                TotalMeasure(accommodation, scratch: scratch), StayPriceMeasure(accommodation, scratch: scratch),
            ]
            let converted = own.map {
                ConvertedMeasure(
                    $0, isPrice: $0 is StayPriceMeasure, in: part.segment.homes, by: conversions, scratch: scratch)
            }
            for measure in own + converted {
                forEachRow(of: rows, by: measure) { exact, bounds in
                    #expect(
                        bounds.allSatisfy { $0.low <= exact && exact <= $0.high },
                        "\(measure): \(exact) \(bounds): \(query.queryString())")
                    checked += 1
                    if bounds[2].high - bounds[2].low <= max(exact / 100, 200) { tight += 1 }
                }
            }
            withExtendedLifetime(scratch) {}
        }
        // Bounds from zero to infinity would hold too.
        #expect(checked > 2_000 && tight > checked / (seed > 25 ? 4 : 2))
    }

    @Test(arguments: [1, 3_000, 400_000, 89_000_000])
    func everyBoundHoldsTheExactDistance(reach: Int) {
        var sampler = Sampler(seed: 26)
        let listings = (1...600).map { number in
            var listing = Listing(.integer(Int64(number))) { _ in }
            listing.location = Location(
                latitude: sampler.between(-reach...reach) + 500_000, longitude: 2 * sampler.between(-reach...reach))
            return listing
        }
        let part = Snapshot(listings, settings: CatalogSettings(), tileCapacity: 128).parts[0]
        let scratch = Scratch()
        let rows = RowSet(in: part, tiles: Array(part.segment.shape.tiles), filters: [], scratch: scratch) {}
        // From among them, from ever further, and from the other side of the earth.
        for (latitude, longitude) in [(0.5, 0), (0.51, 0.01), (9, -4), (90, 0), (-20, 150), (-0.6, 179.9), (-0.5, 180)]
        {
            let origin = Coordinate(latitude: latitude, longitude: longitude)
            var widest: Float = 0
            forEachRow(of: rows, by: DistanceMeasure(from: origin, in: part.segment, scratch: scratch)) {
                exact, bounds in
                #expect(bounds.allSatisfy { $0.low <= exact && exact <= $0.high }, "\(origin): \(exact) \(bounds)")
                widest = max(widest, bounds[2].high - bounds[2].low)
            }
            if reach <= 3_000, longitude < 179 { #expect(widest < 100, "\(origin)") }
        }
        withExtendedLifetime(scratch) {}
    }

    private func forEachRow(of rows: RowSet, by measure: any Measure, _ check: (Float, [Interval]) -> Void) {
        for tile in rows.tiles {
            let words = measure.estimate(Block(tile))
            for word in tile.words where rows.words[word] != 0 {
                var rough = Block(tile, word: word, rows: rows.words[word])
                rough.isRough = true
                let least = Interval(low: measure.least(in: rough), high: .infinity)
                // One row at a time, so that no cheaper neighbour hides a bound that is too high.
                let alone = (0..<64).map { lane in
                    let row = rows.words[word] & 1 << UInt64(lane)
                    return Interval(
                        low: row == 0 ? 0 : measure.least(in: Block(tile, word: word, rows: row)), high: .infinity)
                }
                let lanes = measure.estimate(Block(tile, word: word, rows: rows.words[word]))
                let ofWord = Interval(low: words.low[word - tile.firstWord], high: words.high[word - tile.firstWord])
                rows.words[word].forEachBit { lane in
                    let ofRow = Interval(low: lanes.low[lane], high: lanes.high[lane])
                    check(
                        Float(measure.value(ofRow: word * 64 + lane)),
                        [measure.bounds(of: tile), ofWord, ofRow, least, alone[lane]])
                }
            }
        }
    }
}
