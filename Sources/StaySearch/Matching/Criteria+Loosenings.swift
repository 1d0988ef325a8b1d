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
}

extension Criteria {
    /// One for each filter that is set. Prices come last, since they depend on the party and the dates.
    var loosenings: [Loosening] {
        // The children are some of the guests, so they go with them.
        let guests = Loosening(.minGuests) {
            $0.filter.minGuests = 1
            $0.filter.children = 0
        }
        let dates = Loosening(.checkIn) {
            $0.filter.dateRange = nil
            $0.filter.nights = nil
            $0.filter.minTotal = nil
            $0.filter.maxTotal = nil
        }
        let others = [
            Loosening(.children) { $0.filter.children = 0 },
            Loosening(.occupancy) { $0.filter.occupancy = [] },
            Loosening(.pets) { $0.filter.pets = 0 },
            dates,
            Loosening(.nights) { $0.filter.nights = nil },
            Loosening(.freeCancellation) { $0.filter.freeCancellation = false },
            Loosening(.ids) { $0.filter.ids = nil },
            Loosening(.q) { $0.text = TextQuery() },
            Loosening(.bbox) { $0.filter.boundingBox = nil },
            Loosening(.polygon) { $0.filter.polygon = nil },
            Loosening(.radiusKm) { $0.filter.radiusKm = nil },
        ]
        let tests = clauses.map { clause in
            Loosening(clause.parameter, value: clause.value) { $0.clauses.removeAll { $0 == clause } }
        }
        let prices = [
            Loosening(.minPrice) { $0.filter.minPrice = nil },
            Loosening(.maxPrice) { $0.filter.maxPrice = nil },
            Loosening(.minTotal) { $0.filter.minTotal = nil },
            Loosening(.maxTotal) { $0.filter.maxTotal = nil },
        ]
        return ((filter.minGuests > 1 ? [guests] : []) + others + tests + prices).filter { loosening in
            var looser = self
            loosening.apply(&looser)
            return looser != self
        }
    }
}
