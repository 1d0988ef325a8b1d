import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// `GET /api/listings/{id}/offers`: for each room, every offer with its quote or the reasons why it has none.
enum OffersRoute {
    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        let inquiry = try StayInquiry(request, id: id, for: .offers, in: context)
        return try Response(cacheControl: Caching.never) { json in
            try json.object { json in
                json.field("id", inquiry.listing.record.id)
                json.field("currency", inquiry.conversion.target.code)
                json.key("rooms")
                try json.array { json in
                    for party in try inquiry.parties() {
                        let answers = try inquiry.answers(to: party)
                        try json.object { json in
                            json.field("guests", party.guests)
                            if inquiry.filter.rooms != nil { json.fields(of: party) }
                            json.key("offers")
                            try json.array { try write(answers, of: inquiry, to: &$0) }
                        }
                    }
                }
                json.field(ignoredParameters: inquiry.ignored)
            }
        }
    }

    /// The cheapest first, and those that cannot be had last.
    private static func write(_ answers: [StayInquiry.Answer], of inquiry: StayInquiry, to json: inout JSONWriter)
        throws
    {
        let conversion = inquiry.conversion
        let view = ListingView(for: Filter(), presentation: inquiry.presentation)
        let places = answers.enumerated().map { index, answer in
            let price = answer.offer.offer.terms.undatedPrice(wholeUnit: conversion.source.wholeUnit)
            return (answer.obstacles.isEmpty ? 0 : 1, answer.offer.pricedStay?.bill.total ?? price, index)
        }
        for (_, _, index) in places.sorted(by: <) {
            try inquiry.context.deadline.check()
            let (offer, obstacles) = answers[index]
            json.object { json in
                json.field("pricePerNight", conversion.decimal(offer.price(by: conversion)))
                json.field("guests", offer.offer.terms.guests)
                view.writeMembers(of: offer, by: conversion, to: &json)
                json.field(unavailable: obstacles.isEmpty ? nil : obstacles.inOrder)
            }
            try AnswerLimit.check(json.buffer.count)
        }
    }
}
