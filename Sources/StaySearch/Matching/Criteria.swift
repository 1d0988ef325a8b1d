import StayIndex
import StayModel
import StayRules
import StaySupport

/// What a listing must be to match: a valid query's filters, with the text folded and the attributes found.
package struct Criteria: Equatable {
    /// Read for the party, the dates, the prices, the ids and the area. What it asks of attributes is in `clauses`.
    package var filter: Filter
    var clauses: [Clause] = []
    var text: TextQuery
    /// Of every amount, where that is not the catalog's.
    package private(set) var currency: Currency?
    package private(set) var promoCode: PromoCode?

    /// Every listing.
    package init() {
        filter = Filter()
        text = TextQuery()
    }

    package init(_ query: SearchQuery, in settings: CatalogSettings) throws(FilterError) {
        filter = query.filter
        text = TextQuery(query.text, isForgiving: query.match != .exact)
        currency = query.currency.flatMap(Currency.init(code:)).flatMap { $0 == settings.currency ? nil : $0 }
        promoCode = query.promoCode.flatMap { PromoCode($0) }
        addShortForms(of: query)
        for expression in filter.expressions {
            clauses.append(Clause(.filter, expression.description, try Condition(expression, in: settings)))
        }
    }

    /// The parameters that are short ways to write a filter.
    private mutating func addShortForms(of query: SearchQuery) {
        var amenities: [[UInt8]] = []
        for spelling in filter.requiredAmenities.sorted() {
            guard case let label = Folding.label(spelling), !amenities.contains(label) else { continue }
            amenities.append(label)
            clauses.append(Clause(.requiredAmenities, spelling, .labelled(tag: StandardField.amenities.tag, [label])))
        }
        if case let labels = query.categoryLabels, !labels.isEmpty {
            clauses.append(Clause(.category, nil, .labelled(tag: StandardField.category.tag, labels)))
        }
        if let least = filter.minBedrooms {
            clauses.append(Clause(.minBedrooms, nil, Condition(tag: StandardField.bedrooms.tag, from: least)))
        }
        if let least = filter.minRating.map({ ($0.billionths + 999) / 1_000 }) {
            clauses.append(Clause(.minRating, nil, Condition(tag: StandardField.rating.tag, from: least)))
        }
    }

    /// Where, when and for whom: all but the text and what a facet may count without.
    var circumstances: Criteria {
        var circumstances = self
        circumstances.text = TextQuery()
        circumstances.clauses = []
        circumstances.filter.minPrice = nil
        circumstances.filter.maxPrice = nil
        circumstances.filter.minTotal = nil
        circumstances.filter.maxTotal = nil
        return circumstances
    }

    /// A search for one listing, by a request that names only a stay.
    package init(id: ListingID, stay: Filter, currency: Currency?, promoCode: PromoCode?) {
        self.init()
        filter = stay
        filter.ids = [id]
        self.currency = currency
        self.promoCode = promoCode
    }
}

/// One condition of a query, which a facet may lift and a relaxation may drop.
struct Clause: Equatable {
    let parameter: Parameter
    /// Tells it from the parameter's other clauses.
    let value: String?
    let condition: Condition

    init(_ parameter: Parameter, _ value: String?, _ condition: Condition) {
        self.parameter = parameter
        self.value = value
        self.condition = condition
    }
}

extension SearchQuery {
    /// Folded, and empty for every category.
    var categoryLabels: [[UInt8]] {
        let labels = categories.map(Folding.label)
        return labels.contains(Array("all".utf8)) ? [] : labels
    }
}

extension Filter {
    package var party: Party {
        guard occupancy.isEmpty else { return Party(occupancy, pets: pets) }
        return Party(guests: max(1, minGuests), children: children, pets: pets)
    }

    /// The party of each room. Pets stay in the first.
    package var parties: [Party] {
        guard occupancy.count > 1 else { return [party] }
        return occupancy.enumerated().map { Party([$1], pets: $0 == 0 ? pets : 0) }
    }

    /// Among how many rooms the party may be divided. Nil if there is nothing to choose.
    package var roomCounts: ClosedRange<Int>? {
        guard let rooms else { return nil }
        let most = rooms.number ?? min(party.adults, SearchLimits.maxRooms)
        return most > 1 && most <= party.adults ? (rooms.number ?? 1)...most : nil
    }

    /// Nil without dates.
    package func stay(promoCode: PromoCode?) -> StayRequest? {
        guard let dateRange else { return nil }
        var stay = StayRequest(window: dateRange, nights: nights, party: party)
        stay.promoCode = promoCode
        stay.needsFreeCancellation = freeCancellation
        if nights != nil, !checkInDays.isEmpty { stay.checkInDays = Weekdays(checkInDays) }
        return stay
    }
}
