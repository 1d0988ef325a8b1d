import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch

/// `GET /api/listings/{id}`: one listing, with its quote or the reasons why it has none.
enum ListingRoute {
    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        let inquiry = try StayInquiry(request, id: id, for: .listing, in: context)
        let (offers, obstacles) = try inquiry.cheapest()
        var remarks = ListingView.Remarks(obstacles: obstacles.isEmpty ? nil : obstacles.inOrder, showsCurrency: true)
        if offers.isEmpty {
            // The record's own lowest price may be that of an offer outside the scope.
            let wholeUnit = inquiry.conversion.source.wholeUnit
            remarks.lowestPrice = inquiry.offers.map { $0.terms.undatedPrice(wholeUnit: wholeUnit) }.min()
        }
        let view = ListingView(for: inquiry.filter, presentation: inquiry.presentation)
        return Response(cacheControl: Caching.never) { json in
            json.object { json in
                view.writeMembers(of: inquiry.listing, offers: offers, by: inquiry.conversion, remarks, to: &json)
                json.field(ignoredParameters: inquiry.ignored)
            }
        }
    }
}

extension SearchContext {
    /// - Parameter currency: Nil is the catalog's.
    func require(_ id: ListingID, in currency: Currency?, code: PromoCode?) throws -> (
        StoredListing, Conversion, [Offer]
    ) {
        guard let listing = try find(id, code: code), case let offers = try offers(of: listing, code: code),
            !offers.isEmpty,
            let conversion = conversion(from: listing.market.currency, to: currency ?? snapshot.settings.currency)
        else { throw Problem.notFound("No listing has this id.") }
        return (listing, conversion, offers)
    }
}
