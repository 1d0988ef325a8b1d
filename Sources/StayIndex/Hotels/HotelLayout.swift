import StayRecords
import StayRules

/// Where the offers of one hotel go: into the lane of their room type, one on top of another.
struct HotelLayout {
    enum Kind: UInt8, CaseIterable {
        case home
        /// With rate plans but no room types, so that it takes every party as one.
        case plansOnly
        case roomTypes
    }

    /// The room that a listing needs.
    struct Footprint {
        var kind = Kind.home
        var width: UInt8 = 1
        /// Orders hotels by their most offers in a lane: first those that have days of their own, then the others.
        /// Orders homes by whether they have fees, promotions or rates, which loosen the bounds of any word that holds one.
        var depth: UInt16 = 0
    }

    struct Lane {
        /// The first has the lane's day columns, and the others read them. Never empty.
        var sharing: [Slot] = []
        /// Each has day columns of its own.
        var separate: [Slot] = []
    }

    struct Slot {
        let key: Offer.Key
        /// Whether its days are its room type's, but for the adjustment of the prices.
        let isDerived: Bool
    }

    /// A plan that sets any of these has other days than its room type.
    private static let dayFields: [StandardField] = [
        .pricePerNight, .weekendPrice, .minNights, .bookableFrom, .bookableUntil, .turnoverNights, .roomCount,
        .onlyPricedNights,
    ]

    private(set) var lanes: [Lane] = []
    /// Whether a lane stands for several room types, since there are more than 64.
    private(set) var isFolded = false
    /// Whether the day columns cannot tell how many rooms are left, as where the plans of a room type differ in it.
    let countsRoomsByPlan: Bool
    /// Of a night of any offer, without dates.
    let lowestPrice: Money
    private let kind: Kind

    init(_ record: ListingRecord) {
        let plans = record.lists.hotel.layers(.ratePlan)
        let changesDays = plans.map { plan in Self.dayFields.contains { plan.terms[$0] != nil } }
        var offers: [(key: Offer.Key, hasPlanCalendar: Bool)] = []
        var lowestPrice = Money.max
        Offer.forEach(of: record) { offer in
            offers.append((offer.key, offer.hasPlanCalendar))
            lowestPrice = min(lowestPrice, offer.terms.adjusted(offer.terms.pricePerNight))
        }
        self.lowestPrice = lowestPrice
        let books = ([record] + record.lists.hotel.layers(.roomType) + plans).map(\.lists.book)
        countsRoomsByPlan =
            books.contains { $0.hasReservations || $0.hasAllotments }
            || plans.contains { $0.terms[.roomCount] != nil || $0.spans.contains(where: \.rules.countsRooms) }
        kind = offers.first?.key.room == nil ? .plansOnly : .roomTypes
        var roomCount = 0
        for (index, offer) in offers.enumerated() {
            if index == 0 || offer.key.room != offers[index - 1].key.room { roomCount += 1 }
            isFolded = roomCount > 64
            if !isFolded, lanes.count < roomCount { lanes.append(Lane()) }
            let isDerived = !isFolded && !offer.hasPlanCalendar && !(offer.key.plan.map { changesDays[$0] } ?? false)
            let lane = (roomCount - 1) % 64
            let slot = Slot(key: offer.key, isDerived: isDerived)
            if isDerived { lanes[lane].sharing.append(slot) } else { lanes[lane].separate.append(slot) }
        }
        for lane in lanes.indices where lanes[lane].sharing.isEmpty {
            lanes[lane].sharing = [lanes[lane].separate.removeFirst()]
        }
    }

    var footprint: Footprint {
        let separate = lanes.reduce(0) { max($0, $1.separate.count) }
        let sharing = lanes.reduce(0) { max($0, $1.sharing.count) }
        return Footprint(kind: kind, width: UInt8(lanes.count), depth: UInt16(min(separate, 255) << 8 | sharing))
    }
}
