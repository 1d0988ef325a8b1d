import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch

/// `GET /api/listings/{id}`: one listing, with its quote or the reasons why it has none.
enum ListingRoute {
    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        let inquiry = try StayInquiry(request, id: id, in: context, isForWholeListing: true)
        let record = inquiry.listing.record
        let (offers, obstacles) = try record.isHotel ? answer(ofHotel: inquiry) : answer(ofHome: inquiry)
        var remarks = ListingView.Remarks(obstacles: obstacles.isEmpty ? nil : obstacles.inOrder, showsCurrency: true)
        if offers.isEmpty {
            // The record's own lowest price may be that of an offer outside the scope.
            let wholeUnit = inquiry.conversion.source.wholeUnit
            remarks.lowestPrice = try context.offers(of: inquiry.listing).map {
                $0.terms.undatedPrice(wholeUnit: wholeUnit)
            }.min()
        }
        let view = ListingView(for: inquiry.filter, presentation: inquiry.presentation)
        return Response(cacheControl: Caching.never) { json in
            json.object { json in
                view.writeMembers(of: inquiry.listing, offers: offers, by: inquiry.conversion, remarks, to: &json)
                json.field(ignoredParameters: inquiry.ignored)
            }
        }
    }

    private static func answer(ofHome inquiry: StayInquiry) -> ([QuotedOffer], Set<Obstacle>) {
        let (offer, obstacles) = inquiry.answer(of: Offer(inquiry.listing.record), to: inquiry.filter.party)
        return ([offer], inquiry.filter.dateRange == nil ? [] : obstacles)
    }

    /// A hotel that has nothing for the party is shown with no offers, and with what stands in the way of any.
    private static func answer(ofHotel inquiry: StayInquiry) throws -> ([QuotedOffer], Set<Obstacle>) {
        let matches = try Matches(inquiry.criteria, in: inquiry.context)
        if let hit = try matches.page(in: Order(keepingSourceOrderAfter: nil), count: 1).first {
            return (try hit.offers(), [])
        }
        var obstacles: Set<Obstacle> = []
        let offers = try inquiry.context.offers(of: inquiry.listing)
        for party in inquiry.parties(for: offers) {
            let answers = try inquiry.answers(of: offers, to: party)
            guard answers.allSatisfy({ !$0.obstacles.isEmpty }) else { continue }
            for answer in answers { obstacles.formUnion(answer.obstacles) }
        }
        // Each room could be had by itself, so there are too few of them.
        return ([], obstacles.isEmpty ? [.blocked] : obstacles)
    }
}

extension SearchContext {
    /// - Parameter currency: Nil is the catalog's.
    func require(_ id: ListingID, in currency: Currency?) throws -> (StoredListing, Conversion) {
        guard let listing = try find(id),
            let conversion = conversion(from: listing.market.currency, to: currency ?? snapshot.settings.currency)
        else { throw Problem.notFound("No listing has this id.") }
        return (listing, conversion)
    }
}
