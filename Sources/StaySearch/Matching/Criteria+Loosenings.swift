import StayModel

/// One filter of a query, and how to do without it.
package struct Loosening {
    package let parameter: Parameter
    /// Tells it from the parameter's others.
    package let value: String?
    let apply: (inout Criteria) -> Void

    fileprivate init(_ parameter: Parameter, value: String? = nil, _ apply: @escaping (inout Criteria) -> Void) {
        self.parameter = parameter
        self.value = value
        self.apply = apply
    }

    /// Of a parameter that `Criteria` reads from its `Filter`.
    fileprivate init(dropping parameter: Parameter) {
        self.init(parameter) { criteria in
            var query = SearchQuery(filter: criteria.filter)
            query.drop(parameter)
            criteria.filter = query.filter
        }
    }
}

extension Criteria {
    /// One for each filter that is set. Prices come last, since they depend on the party and the dates.
    var loosenings: [Loosening] {
        let stay: [Parameter] =
            (filter.minGuests > 1 ? [.minGuests] : []) + (filter.rooms?.number == nil ? [] : [.rooms])
            + [.children, .occupancy, .pets, .checkIn, .nights, .checkInDays, .freeCancellation, .ids]
        let others =
            stay.map(Loosening.init(dropping:)) + [Loosening(.q) { $0.text = TextQuery() }]
            + [.bbox, .polygon, .radiusKm].map(Loosening.init(dropping:))
        let tests = clauses.map { clause in
            Loosening(clause.parameter, value: clause.value) { $0.clauses.removeAll { $0 == clause } }
        }
        let prices = [.minPrice, .maxPrice, .minTotal, .maxTotal].map(Loosening.init(dropping:))
        return (others + tests + prices).filter { loosening in
            var looser = self
            loosening.apply(&looser)
            return looser != self
        }
    }
}
