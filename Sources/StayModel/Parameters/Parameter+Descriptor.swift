extension Parameter {
    package enum Role: Sendable {
        /// The dates and the party.
        case stay
        /// Any other that leaves listings out.
        case filter
        /// It changes what filters or prices mean.
        case context
        case order
        case paging
        /// It changes what is shown, and not which listings are.
        case presentation
        /// It leaves something out, on one route alone.
        case ownFilter
    }

    /// What a parameter is to a `SearchQuery`.
    package final class Descriptor: Sendable {
        package let role: Role
        /// The parameter without which it means nothing.
        package let needs: Parameter?
        /// Whether its values are joined by commas, rather than each given by itself.
        let isList: Bool
        /// As a client writes them. Equal queries have equal values.
        package let values: @Sendable (SearchQuery) -> [String]
        fileprivate let clear: @Sendable (inout SearchQuery) -> Void

        fileprivate init(
            _ role: Role, needs: Parameter? = nil, isList: Bool = false,
            values: @escaping @Sendable (SearchQuery) -> [String] = { _ in [] },
            clear: @escaping @Sendable (inout SearchQuery) -> Void = { _ in }
        ) {
            self.role = role
            self.needs = needs
            self.isList = isList
            self.values = values
            self.clear = clear
        }
    }

    package var descriptor: Descriptor { Self.descriptors[rawValue] }

    private static let descriptors = allCases.map(describe)

    private static func describe(_ parameter: Parameter) -> Descriptor {
        switch parameter {
        case .q: one(.filter, \.text)
        case .match: member(.context, \.match) { $0.map { [$0.rawValue] } ?? [] }
        case .interpret: one(.context, \.interpret)
        case .category: member(.filter, \.categories, isList: true) { $0.sorted() }
        case .minPrice: optional(.filter, \.filter.minPrice)
        case .maxPrice: optional(.filter, \.filter.maxPrice)
        case .minGuests: member(.stay, \.filter.minGuests) { $0 > 1 ? ["\($0)"] : [] }
        case .children: one(.stay, \.filter.children)
        case .occupancy: member(.stay, \.filter.occupancy) { $0.map(\.description) }
        case .rooms: optional(.stay, \.filter.rooms)
        case .freeCancellation: one(.filter, \.filter.freeCancellation)
        case .pets: one(.stay, \.filter.pets)
        case .requiredAmenities: member(.filter, \.filter.requiredAmenities, isList: true) { $0.sorted() }
        case .checkIn: member(.stay, \.filter.dateRange) { $0.map { [$0.checkIn.description] } ?? [] }
        case .checkOut: member(.stay, \.filter.dateRange) { $0.map { [$0.checkOut.description] } ?? [] }
        case .nights: optional(.stay, \.filter.nights, needs: .checkIn)
        case .checkInDays:
            member(.stay, \.filter.checkInDays, needs: .nights, isList: true) {
                Weekday.allCases.filter($0.contains).map(\.rawValue)
            }
        case .minTotal: optional(.filter, \.filter.minTotal, needs: .checkIn)
        case .maxTotal: optional(.filter, \.filter.maxTotal, needs: .checkIn)
        case .minRating: optional(.filter, \.filter.minRating)
        case .minBedrooms: optional(.filter, \.filter.minBedrooms)
        case .ids:
            member(.filter, \.filter.ids, isList: true) { ids in
                ids.map { $0.isEmpty ? [""] : $0.map(\.description).sorted() } ?? []
            }
        case .bbox: numbers(.filter, \.filter.boundingBox) { [$0.west, $0.south, $0.east, $0.north] }
        case .near: numbers(.context, \.filter.near) { [$0.latitude, $0.longitude] }
        case .radiusKm: optional(.filter, \.filter.radiusKm, needs: .near)
        case .polygon: numbers(.filter, \.filter.polygon) { $0.flatMap { [$0.longitude, $0.latitude] } }
        case .filter: member(.filter, \.filter.expressions) { $0.map(\.description) }
        case .currency: optional(.context, \.currency)
        case .promoCode: optional(.context, \.promoCode)
        case .nearbyDates: optional(.presentation, \.nearbyDates)
        case .sort: member(.order, \.sort, isList: true) { $0.map(\.rawValue) }
        case .facets: member(.presentation, \.facets, isList: true) { $0.map(\.rawValue).sorted() }
        case .facetLimit: optional(.presentation, \.facetLimit)
        case .language: optional(.presentation, \.language)
        case .headline: one(.presentation, \.headline)
        case .fields: member(.presentation, \.fields, isList: true) { $0.sorted() }
        case .explain: one(.presentation, \.explain)
        case .limit: optional(.paging, \.pageSize)
        case .page, .cursor, .offset, .pageSize, .perPage: Descriptor(.paging)
        case .guests, .adults: Descriptor(.stay)
        case .from, .to, .breakfast, .parking, .airportShuttle, .wifiIncluded, .offer, .expectedTotal:
            Descriptor(.ownFilter)
        case .zoom, .strict: Descriptor(.presentation)
        }
    }

    private typealias Path<Value> = WritableKeyPath<SearchQuery, Value> & Sendable

    private static func member<Value>(
        _ role: Role, _ path: Path<Value>, needs: Parameter? = nil, isList: Bool = false,
        values: @escaping @Sendable (Value) -> [String]
    ) -> Descriptor {
        Descriptor(role, needs: needs, isList: isList) {
            values($0[keyPath: path])
        } clear: {
            $0[keyPath: path] = SearchQuery()[keyPath: path]
        }
    }

    /// It is written unless it has its default.
    private static func one<Value: Equatable & CustomStringConvertible & Sendable>(_ role: Role, _ path: Path<Value>)
        -> Descriptor
    {
        let unset = SearchQuery()[keyPath: path]
        return member(role, path) { $0 == unset ? [] : [$0.description] }
    }

    private static func optional<Value: CustomStringConvertible & Sendable>(
        _ role: Role, _ path: Path<Value?>, needs: Parameter? = nil
    ) -> Descriptor {
        member(role, path, needs: needs) { $0.map { [$0.description] } ?? [] }
    }

    private static func numbers<Value>(
        _ role: Role, _ path: Path<Value?>, _ numbers: @escaping @Sendable (Value) -> [Double]
    ) -> Descriptor {
        member(role, path, isList: true) { $0.map(numbers)?.map(\.description) ?? [] }
    }
}

extension SearchQuery {
    /// Removes a parameter, and those that need it.
    package mutating func drop(_ parameter: Parameter) {
        parameter.descriptor.clear(&self)
        // The children are some of the guests.
        if parameter == .minGuests { drop(.children) }
        if parameter == .minGuests || parameter == .occupancy, filter.occupancy.isEmpty, filter.minGuests <= 1 {
            drop(.rooms)
        }
        for other in Parameter.allCases where other.descriptor.needs == parameter { drop(other) }
        sort.removeAll { $0.needs == parameter }
        if parameter == .checkIn { facets.remove(.total) }
    }
}

extension SortTerm {
    /// The parameter without which it means nothing.
    package var needs: Parameter? {
        switch kind {
        case .key(.totalLowToHigh), .key(.totalHighToLow): .checkIn
        case .key(.distance): .near
        default: nil
        }
    }
}
