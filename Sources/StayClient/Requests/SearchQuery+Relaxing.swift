extension SearchQuery {
    /// This query without the filter that a page's `relaxations` offered to drop, and without all that needs it.
    public func relaxed(by relaxation: Relaxation) -> SearchQuery {
        var query = self
        switch Parameter(stringValue: relaxation.drop) {
        case .filter: query.filter.expressions.removeAll { $0.description == relaxation.value }
        case .requiredAmenities:
            let label = relaxation.value?.foldedLabel
            query.filter.requiredAmenities = filter.requiredAmenities.filter { label != nil && $0.foldedLabel != label }
        case let parameter?: query.drop(parameter)
        case nil: break
        }
        return query.droppingWhatLacksItsNeeds()
    }

    /// This query on dates that a page's `nearbyDates` offered.
    public func moved(to dates: NearbyDates) -> SearchQuery {
        var query = self
        query.filter.dateRange = DateRange(checkIn: dates.checkIn, checkOut: dates.checkOut)
        query.drop(.nights)
        return query
    }

    /// Totals and flexible stays need dates, and distances need a point; the server refuses them otherwise.
    func droppingWhatLacksItsNeeds() -> SearchQuery {
        var query = self
        if filter.dateRange == nil { query.drop(.checkIn) }
        if filter.nights == nil { query.drop(.nights) }
        if filter.near == nil { query.drop(.near) }
        return query
    }
}
