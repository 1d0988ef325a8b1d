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
    private let stay: StayRequest?

    init(_ request: Request, id: ListingID, in context: SearchContext, isForWholeListing: Bool) throws {
        var arguments = Arguments(request.queryString, for: isForWholeListing ? .listing : .offers, in: context)
        try arguments.finish()
        filter = arguments.query.filter
        presentation = arguments.presentation
        let currency = arguments.currency
        let promoCode = arguments.query.promoCode.flatMap { PromoCode($0) }
        self.context = context
        (listing, conversion) = try context.require(id, in: currency)
        if filter.dateRange != nil { try context.requireDatesOnOffer() }
        criteria = Criteria(id: id, stay: filter, currency: currency, promoCode: promoCode)
        ignored = arguments.ignored
        stay = filter.stay(promoCode: promoCode)
    }

    /// One for each room. Without room types everyone is one party.
    func parties(for offers: [Offer]) -> [Party] { offers.first?.key.room == nil ? [filter.party] : filter.rooms }

    /// They are large, so hold those of one room at a time.
    func answers(of offers: [Offer], to party: Party) throws -> [Answer] {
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
        for arrival in stay.arrivals where pricedStay == nil {
            tariff.forEachObstacle(to: DateRange(checkIn: arrival, nights: stay.nights)) { obstacles.insert($0) }
        }
        if obstacles.isEmpty { quoted.pricedStay = pricedStay }
        return (quoted, obstacles)
    }
}

extension Set<Obstacle> {
    var inOrder: [Obstacle] { Obstacle.allCases.filter(contains) }
}
