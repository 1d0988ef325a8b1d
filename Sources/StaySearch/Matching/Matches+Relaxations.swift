import StayModel

extension Matches {
    /// Each single filter whose removal gives some matches, the most matches first.
    package func relaxations() throws -> [Relaxation] {
        var found: [Relaxation] = []
        func consider(_ parameter: Parameter, value: String? = nil, _ drop: (inout Criteria) -> Void) throws {
            var looser = criteria
            drop(&looser)
            guard looser != criteria, case let count = try Matches(looser, in: context).count, count > 0 else { return }
            found.append(Relaxation(drop: parameter.rawValue, value: value, totalCount: count))
        }
        try consider(.minPrice) { $0.filter.minPrice = nil }
        try consider(.maxPrice) { $0.filter.maxPrice = nil }
        // The children are some of the guests, so they go with them.
        if criteria.filter.minGuests > 1 {
            try consider(.minGuests) {
                $0.filter.minGuests = 1
                $0.filter.children = 0
            }
        }
        try consider(.children) { $0.filter.children = 0 }
        try consider(.occupancy) { $0.filter.occupancy = [] }
        try consider(.freeCancellation) { $0.filter.freeCancellation = false }
        try consider(.pets) { $0.filter.pets = 0 }
        for (index, clause) in criteria.clauses.enumerated() {
            try consider(clause.parameter, value: clause.value) { $0.clauses.remove(at: index) }
        }
        try consider(.checkIn) {
            $0.filter.dateRange = nil
            $0.filter.nights = nil
            $0.filter.minTotal = nil
            $0.filter.maxTotal = nil
        }
        try consider(.nights) { $0.filter.nights = nil }
        try consider(.minTotal) { $0.filter.minTotal = nil }
        try consider(.maxTotal) { $0.filter.maxTotal = nil }

        try consider(.ids) { $0.filter.ids = nil }
        try consider(.q) { $0.text.tokens = [] }
        try consider(.bbox) { $0.filter.boundingBox = nil }
        try consider(.polygon) { $0.filter.polygon = nil }
        try consider(.radiusKm) { $0.filter.radiusKm = nil }
        return found.sorted { ($1.totalCount, $0.drop, $0.value ?? "") < ($0.totalCount, $1.drop, $1.value ?? "") }
    }
}
