import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch

/// A request for what one listing has for some dates and a party.
struct StayInquiry {
    /// An offer with its quote, or with the reasons why it has none.
    typealias Answer = (offer: QuotedOffer, obstacles: Set<Obstacle>)

    let context: SearchContext
    let filter: Filter
    let criteria: Criteria
    let listing: StoredListing
    let conversion: Conversion
    let presentation: Presentation
    let ignored: [String]
    /// Those that the request may see; at least one.
    let offers: [Offer]
    private let stay: StayRequest?

    init(_ request: Request, id: ListingID, for route: RouteKind, in context: SearchContext) throws {
        var arguments = Arguments(request.queryString, for: route, in: context)
        try arguments.finish()
        try self.init(arguments, id: id)
    }

    init(_ arguments: Arguments, id: ListingID) throws {
        let context = arguments.context
        filter = arguments.query.filter
        presentation = arguments.presentation
        let currency = arguments.currency
        let promoCode = arguments.query.promoCode.flatMap { PromoCode($0) }
        self.context = context
        (listing, conversion, offers) = try context.require(id, in: currency, code: promoCode)
        if filter.dateRange != nil { try context.requireDatesOnOffer() }
        criteria = Criteria(id: id, stay: filter, currency: currency, promoCode: promoCode)
        ignored = arguments.ignored
        stay = filter.stay(promoCode: promoCode)
    }

    /// One for each room. Without room types everyone is one party, as they are if `rooms` finds no division.
    func parties() throws -> [Party] {
        guard offers.first?.key.room != nil else { return [filter.party] }
        return try (filter.roomCounts == nil ? nil : cheapestHit()?.offers().map(\.party)) ?? filter.parties
    }

    private func cheapestHit() throws -> Hit? {
        try Matches(criteria, in: context).page(in: Order(keepingSourceOrderAfter: nil), count: 1).first
    }

    /// Whether its largest room would, if it had as many as the party can take.
    private var couldHoldEveryone: Bool {
        offers.contains { $0.terms.guests * (filter.roomCounts?.upperBound ?? 1) >= filter.party.guests }
    }

    /// They are large, so hold those of one room at a time.
    func answers(to party: Party) throws -> [Answer] {
        try offers.map { offer in
            try context.deadline.check()
            return answer(of: offer, to: party)
        }
    }

    /// With flexible dates, the obstacles are those of any of the window's stays.
    func answer(of offer: Offer, to party: Party) -> Answer {
        var obstacles: Set<Obstacle> = []
        var quoted = QuotedOffer(offer, in: listing.segment, for: party)
        offer.terms.forEachObstacle(to: party) { obstacles.insert($0) }
        guard var stay else {
            if offer.terms.roomCount == 0 { obstacles.insert(.blocked) }
            return (quoted, obstacles)
        }
        guard !listing.hasQuestions else {
            return (quoted, obstacles.union([.openQuestion]))
        }
        stay.party = party
        let tariff = listing.tariff(of: offer, during: stay.window, now: context.now)
        let pricedStay = tariff.pricedStay(for: stay)
        for arrival in stay.wantedArrivals where pricedStay == nil {
            obstacles.formUnion(tariff.obstacles(to: DateRange(checkIn: arrival, nights: stay.nights), party: party))
        }
        if obstacles.isEmpty { quoted.pricedStay = pricedStay }
        return (quoted, obstacles)
    }

    /// The cheapest offer for each room. A hotel that has none for the party gives what stands in the way of any.
    func cheapest() throws -> (offers: [QuotedOffer], obstacles: Set<Obstacle>) {
        guard listing.record.isHotel else {
            let (offer, obstacles) = answer(of: offers[0], to: filter.party)
            return ([offer], filter.dateRange == nil ? [] : obstacles)
        }
        if let hit = try cheapestHit() { return (try hit.offers(), []) }
        var obstacles: Set<Obstacle> = []
        let isDivided = filter.roomCounts != nil && offers[0].key.room != nil
        for party in isDivided ? [Party(pets: filter.pets)] : try parties() {
            guard case let answers = try answers(to: party), answers.allSatisfy({ !$0.obstacles.isEmpty }) else {
                continue
            }
            for answer in answers { obstacles.formUnion(answer.obstacles) }
        }
        // Each room could be had by itself, so there are too few of them.
        return ([], obstacles.isEmpty ? [isDivided && !couldHoldEveryone ? .tooManyGuests : .blocked] : obstacles)
    }
}

extension Set<Obstacle> {
    var inOrder: [Obstacle] { Obstacle.allCases.filter(contains) }
}
