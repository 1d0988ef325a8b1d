import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// `GET /api/listings/{id}/quote`: what the offers that a guest has chosen cost now, for a checkout.
enum QuoteRoute {
    private static let mostStaleness = Duration.seconds(5)

    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        var context = context
        context.isTooStale = context.isTooStale || context.staleness >= mostStaleness
        var arguments = Arguments(request.queryString, for: .quote, in: context)
        if !arguments.has(.checkIn, .checkOut) {
            arguments.refuse(.checkIn, .missing, "A quote needs checkIn and checkOut.")
        }
        try arguments.finish()
        let inquiry = try StayInquiry(arguments, id: id)
        let (rooms, obstacles) =
            try arguments.offers.isEmpty ? inquiry.cheapest() : chosen(arguments.offers, in: inquiry)
        guard obstacles.isEmpty else {
            return Response(.unbookable(because: obstacles.inOrder.map(\.rawValue))) {
                $0.field(unavailable: obstacles.inOrder)
            }
        }
        let total = inquiry.conversion.decimal(
            rooms.reduce(0) { $0 + inquiry.conversion.convert($1.pricedStay?.bill.total ?? 0) })
        let written = String(decoding: JSONWriter.bytes { $0.value(total) }, as: UTF8.self)
        guard let expected = arguments.expectedTotal, Amount(written) != expected else {
            return Response(cacheControl: Caching.never) { $0.object { write(rooms, of: inquiry, to: &$0) } }
        }
        let detail = "The total is now \(written), and not \(expected)."
        return Response(
            .conflict(
                detail, [Problem.Fault(parameter: Parameter.expectedTotal.name, code: .totalChanged, detail: detail)])
        ) {
            write(rooms, of: inquiry, to: &$0)
        }
    }

    /// The rooms are judged together, since each may be the last of its type or of its plan's allotment.
    private static func chosen(_ names: [String], in inquiry: StayInquiry) throws -> ([QuotedOffer], Set<Obstacle>) {
        let parties = try inquiry.parties()
        guard names.count == parties.count else {
            let detail =
                "offer must be given once for each room, of which this listing has \(parties.count) for this party."
            throw Problem.badRequest([
                Problem.Fault(parameter: Parameter.offer.name, code: .contradictory, detail: detail)
            ])
        }
        let answers = try zip(names, parties).map { name, party in
            guard
                let offer = try inquiry.offers.first(where: {
                    try inquiry.context.deadline.check()
                    return $0.isNamed(name)
                })
            else {
                let detail = "The listing has no offer \(name.quotedBriefly)."
                throw Problem.conflict(
                    detail, [Problem.Fault(parameter: Parameter.offer.name, code: .unknownOffer, detail: detail)])
            }
            return inquiry.answer(of: offer, to: party)
        }
        let rooms = answers.map(\.offer)
        let fits = rooms.allSatisfy { room in
            guard let left = room.pricedStay?.rooms else { return true }
            return rooms.count { $0.offer.key.room == room.offer.key.room } <= left.ofType
                && rooms.count { $0.offer.key == room.offer.key } <= left.ofPlan
        }
        return (rooms, answers.reduce(fits ? [] : [.blocked]) { $0.union($1.obstacles) })
    }

    private static func write(_ rooms: [QuotedOffer], of inquiry: StayInquiry, to json: inout JSONWriter) {
        let view = ListingView(for: inquiry.filter, presentation: inquiry.presentation)
        let nightly = rooms.compactMap { room in
            inquiry.filter.dateRange.flatMap {
                inquiry.listing.tariff(of: room.offer, during: $0, now: inquiry.context.now).nightlyPrices(
                    of: $0, party: room.party)
            }
        }
        json.field("id", inquiry.listing.record.id)
        json.key("offers")
        json.array(of: rooms.filter { $0.offer.key != Offer.Key() }) { json, room in
            json.object { view.writeMembers(of: room, by: inquiry.conversion, to: &$0) }
        }
        QuoteView().write(
            "quote", of: rooms, by: inquiry.conversion,
            nightly: nightly.dropFirst().reduce(nightly.first ?? []) { zip($0, $1).map(+) },
            to: &json)
        json.field("currency", inquiry.conversion.target.code)
        json.field("catalogVersion", inquiry.context.snapshot.version)
        json.field(ignoredParameters: inquiry.ignored)
    }
}

extension Offer {
    /// As `ROOMTYPE/RATEPLAN`, where either id may have slashes. With only one of the two, the slash may be left out.
    fileprivate func isNamed(_ name: String) -> Bool {
        let (room, plan) = (roomType?.id, ratePlan?.id)
        func matches(_ id: ListingID?, _ text: Substring) -> Bool {
            id.map { $0 == .string(String(text)) } ?? text.isEmpty
        }
        if room == nil || plan == nil, let only = room ?? plan, matches(only, name[...]) { return true }
        return name.indices.contains {
            name[$0] == "/" && matches(room, name[..<$0]) && matches(plan, name[$0...].dropFirst())
        }
    }
}
