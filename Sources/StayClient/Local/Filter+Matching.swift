extension Filter {
    /// Whether the listing passes, as far as the device can tell. What the server returned for this filter always does.
    public func matches(_ listing: some Filterable) -> Bool {
        matches(listing, amenityLabels: amenityLabels)
    }

    /// The listings that match, in their order. It is linear, and meant for a few hundred rows.
    public func apply<Listing: Filterable>(to listings: some Sequence<Listing>) -> [Listing] {
        let amenityLabels = amenityLabels
        return listings.filter { matches($0, amenityLabels: amenityLabels) }
    }

    private var partySize: Int { max(1, minGuests, occupancy.reduce(0) { $0 + $1.guests }) }

    private var amenityLabels: Set<[UInt8]> {
        Set(requiredAmenities.map(\.foldedLabel)).subtracting([[]])
    }

    private func matches(_ listing: some Filterable, amenityLabels: Set<[UInt8]>) -> Bool {
        guard isWithin(minPrice, maxPrice, listing.pricePerNight.asAmount),
            partySize <= max(1, listing.guests),
            amenityLabels.isEmpty || amenityLabels.isSubset(of: listing.amenities.map(\.foldedLabel))
        else { return false }

        let facts = listing.facts
        if let ids, let id = facts.id, !ids.contains(id) { return false }
        return ids?.isEmpty != true
            && (pets <= 0 || facts.petsAllowed != false)
            && facts.rating.passes(minRating, >=)
            && facts.bedrooms.passes(minBedrooms, >=)
            && facts.coordinate.passes(boundingBox) { $1.contains($0) }
            && facts.coordinate.passes(polygon) { $0.isInside($1) }
            && expressions.allSatisfy { $0.root.isMet { listing.attribute($0, in: facts) } != false }
            && (!freeCancellation
                || facts.quote.map { totalForThisStay($0) == nil || $0.freeCancellationUntil != nil } ?? true)
            && isInRadius(facts.coordinate)
            && hasFreeNights(around: facts.blocked)
            && isWithin(minTotal, maxTotal, facts.quote.flatMap(totalForThisStay))
    }

    private func isWithin(_ least: Amount?, _ most: Amount?, _ amount: Amount?) -> Bool {
        guard let amount else { return true }
        return amount >= least ?? amount && amount <= most ?? amount
    }

    private func isInRadius(_ coordinate: ListingFacts.Fact<Coordinate?>) -> Bool {
        guard let near else { return true }
        // The millimetre covers the last digit in which two machines' sines may differ.
        return coordinate.passes(radiusKm) { (near.meters(to: $0) - 0.001).rounded() / 1_000 <= $1 }
    }

    private func hasFreeNights(around blocked: [DateRange]) -> Bool {
        guard let dateRange, !blocked.isEmpty else { return true }
        let length = nights ?? dateRange.nights
        var firstFree = dateRange.checkIn
        for taken in blocked.sorted(by: { $0.checkIn < $1.checkIn }) where taken.checkIn < dateRange.checkOut {
            if firstFree.distance(to: taken.checkIn) >= length { return true }
            firstFree = max(firstFree, taken.checkOut)
        }
        return firstFree.distance(to: dateRange.checkOut) >= length
    }

    /// A quote for other dates or another party says nothing about this total.
    private func totalForThisStay(_ quote: Quote) -> Amount? {
        guard let dateRange, quote.guests == partySize, quote.nights == nights ?? dateRange.nights,
            quote.checkIn >= dateRange.checkIn, quote.checkOut <= dateRange.checkOut
        else { return nil }
        return quote.total
    }
}

extension ListingFacts.Fact {
    /// With no bound, or nothing known, a listing passes. One that is known to lack the value does not.
    fileprivate func passes<Known, Bound>(_ bound: Bound?, _ test: (Known, Bound) -> Bool) -> Bool
    where Value == Known? {
        guard let bound, case .known(let value) = self else { return true }
        return value.map { test($0, bound) } ?? false
    }
}
