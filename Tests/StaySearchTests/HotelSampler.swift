import StayModel
import StayRules
import StaySupport
import TestSupport

/// Hotels of every layout, with few enough prices that sets often tie, and few enough rooms that they run out.
struct HotelSampler {
    private static let start = day("2031-03-01")
    private var random: SeededRandom
    /// Nil for hotels with no rates.
    private var rater: Sampler?

    init(seed: UInt64) {
        random = SeededRandom(seed: seed)
        rater = seed > 4 ? Sampler(seed: seed) : nil
    }

    mutating func listing(id: Int) -> Listing {
        var listing = Listing(id: .integer(Int64(id)), pricePerNight: price())
        listing[.guests] = roll(1...6)
        listing.calendar = calendar(count: roll(0...1))
        if chance(30) {
            listing[.guestsIncluded] = 2
            listing[.extraGuestFee] = 1_000
            listing[.fewerGuestsDiscount] = chance(50) ? 1_550 : nil
        }
        listing.ratePlans = (0..<(id == 7 ? 1 : roll(0...3))).map { plan(id: $0) }
        listing.roomTypes = (0..<(id == 7 ? 67 : roll(0...4))).map { place in
            var room = Listing(layer: .integer(Int64(place)))
            room[.pricePerNight] = chance(90) ? price() : nil
            room[.guests] = id == 7 && place % 8 != 1 ? 1 : roll(1...4)
            room[.roomCount] = chance(50) ? roll(0...3) : nil
            room.calendar = calendar(count: roll(0...3))
            if id % 3 == 0, place % 2 == 0 {
                room.rules.taxes = [
                    Surcharge(
                        name: "Bed", charge: place == 0 ? .percent(Percent(millionths: 200_000)) : .perGuestNight(500))
                ]
            }
            if !listing.ratePlans.isEmpty, chance(15) {
                room.planCalendars[0] = [entry(DayRules(price: price()))]
            }
            addRates(to: &room, planCount: listing.ratePlans.count)
            return room
        }
        if listing.roomTypes.isEmpty { addRates(to: &listing, planCount: listing.ratePlans.count) }
        return listing
    }

    private mutating func addRates(to room: inout Listing, planCount: Int) {
        guard var rater else { return }
        defer { self.rater = rater }
        if chance(50) { room.book.rates = rater.rates(from: Self.start.advanced(by: -15), upTo: 12_000) }
        for plan in 0..<planCount {
            if chance(15) { room.book.planRates[plan] = rater.rates(from: Self.start.advanced(by: -15), upTo: 12_000) }
            guard chance(30) else { continue }
            let allotment = Rate(.allotment, amount: roll(0...2))
            room.book.planRates[plan, default: []].append(RateEntry(allotment, on: entry(DayRules())))
        }
        guard chance(15) else { return }
        let days = entry(DayRules())
        room.book.reservations = [Reservation(start: days.start, end: days.end, rooms: 1, expiry: roll(0...1))]
    }

    mutating func query() -> SearchQuery {
        var filter = Filter()
        let roomCount = roll(1...3)
        filter.occupancy = (0..<roomCount).map { _ in Occupancy(adults: roll((roomCount == 3 ? 2 : 1)...3)) }
        var keys: [SortTerm] = [.priceLowToHigh, .priceHighToLow]
        if chance(85) {
            let nights = roll(1...3)
            let slack = chance(30) ? roll(1...3) : 0
            let first = Self.start.advanced(by: roll(0...12) + (chance(15) ? 900 : 0))
            filter.dateRange = DateRange(checkIn: first, nights: nights + slack)
            filter.nights = slack > 0 ? nights : nil
            filter.maxTotal = chance(30) ? Amount(roll(6...12) * 10 * nights * roomCount) : nil
            keys += [.totalLowToHigh, .totalLowToHigh, .totalHighToLow]
        }
        filter.minPrice = chance(20) ? Amount(70 * roomCount) : nil
        filter.maxPrice = chance(20) ? Amount(100 * roomCount) : nil
        var query = SearchQuery(filter: filter)
        query.sort = [keys[roll(0...keys.count - 1)]]
        return query
    }

    private mutating func plan(id: Int) -> Listing {
        var plan = Listing(layer: .integer(Int64(id)))
        plan[.adjustPercent] = chance(50) ? [-100_000, -333_333, 125_000, -1_000_000][roll(0...3)] : nil
        plan[.adjustPerNight] = chance(30) ? [-9_000, -5, 1_000][roll(0...2)] : nil
        plan[.minNights] = chance(15) ? 2 : nil
        plan[.pricePerNight] = chance(10) ? price() : nil
        plan[.roomCount] = chance(8) ? roll(1...3) : nil
        plan.calendar = calendar(count: chance(10) ? 1 : 0)
        if chance(20) { plan.rules.fees = [Surcharge(name: "Breakfast", charge: .perGuestNight(500))] }
        if chance(15) { plan.rules.promotions = [Promotion(name: "Deal", reduction: .freeNights(1))] }
        return plan
    }

    private mutating func calendar(count: Int) -> [CalendarEntry] {
        (0..<count).map { _ in
            var rules = DayRules()
            switch roll(0...5) {
            case 0: rules.blocked = true
            case 1: rules.roomsAvailable = Int32(roll(0...4))
            case 2, 3: rules.roomsBooked = 1
            default: rules.price = price()
            }
            return entry(rules)
        }
    }

    /// Some lie beyond the days that are indexed.
    private mutating func entry(_ rules: DayRules) -> CalendarEntry {
        let first = Self.start.advanced(by: roll(0...14) + (chance(15) ? 900 : 0))
        return CalendarEntry(start: first, end: first.advanced(by: roll(1...5)), rules: rules)
    }

    private mutating func price() -> Money { roll(5...12) * 1_000 + (chance(15) ? 49 : 0) }
    mutating func roll(_ range: ClosedRange<Int>) -> Int {
        range.lowerBound + Int(random.next() % UInt64(range.count))
    }
    mutating func chance(_ percent: Int) -> Bool { roll(0...99) < percent }
}
