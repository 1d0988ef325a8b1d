import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// Why a listing that is in the catalog is missing from a search, or where it ranks and on what.
struct Explanation {
    private static let stride = 2_000
    private static let mostOffers = 8

    private let id: ListingID
    private let parsed: ParsedQuery
    private let matches: Matches

    init(of id: ListingID, for request: Request, in context: SearchContext) throws {
        self.id = id
        parsed = try QueryParser.parse(request.queryString, in: context)
        matches = try Matches(parsed.criteria, in: context)
    }

    private var context: SearchContext { matches.context }
    private var filter: Filter { parsed.query.filter }

    func lines() throws -> [String] {
        let (objections, hit) = try matches.objections(to: id)
        guard let hit else { return [try whyInNoAnswer()] }
        guard objections.isEmpty else {
            return ["It is missing, since it fails:"] + (try objections.flatMap { try describe($0, of: hit) }) + asides
        }
        let closure =
            hit.listing.hasQuestions ? ["It is offered for no dates, since \(questions(of: hit.listing))."] : []
        return try rank() + closure + asides
    }

    private var asides: [String] {
        matches.correctedWords.map { "The search took \"\($0.typed)\" as \"\($0.meant)\"." }
            + matches.leftOutWords.map { "The search left out \"\($0)\"." }
            + matches.takenWords.filter { $0.taken == .wish }.map {
                "The search took \"\($0.text)\" as any of: \(($0.meanings ?? []).joined(separator: ", "))."
            }
            + parsed.ignoredParameters.map { "The search ignored the parameter \($0)." }
    }

    private func whyInNoAnswer() throws -> String {
        guard let listing = context.snapshot.find(id) else { return "The catalog has no such listing." }
        let settings = context.snapshot.settings
        let currency = listing.market.currency
        guard Conversion(from: currency, to: matches.currency, at: settings.exchangeRates) != nil else {
            return "It is in no answer, since there is no exchange rate for \(currency.code)."
        }
        let unscoped = SearchContext(snapshot: context.snapshot, now: context.now, deadline: context.deadline)
        let offers = try unscoped.offers(of: listing, code: parsed.criteria.promoCode)
        guard !offers.isEmpty else { return "It is in no answer without the promo code of one of its plans." }
        guard offers.contains(where: { $0.terms.roomCount > 0 }) else {
            return "It is in no answer, since it has no rooms."
        }
        return "It is outside the scope."
    }

    private func rank() throws -> [String] {
        let order = Order(parsed.query.sort, in: context.snapshot.settings.schema)
        var earlier: [Hit] = []
        var passed = 0
        var bookmark: Bookmark?
        while case let results = try matches.results(in: order, after: bookmark, offset: 0, count: Self.stride),
            !results.hits.isEmpty
        {
            if let index = results.hits.firstIndex(where: { $0.record.id == id }) {
                let place = passed + index
                let sort =
                    parsed.query.sort.isEmpty
                    ? "recommended" : parsed.query.sort.map(\.rawValue).joined(separator: ",")
                let above = try (earlier + results.hits[..<index]).last.map {
                    ["The one above it:", try grounds(of: $0, in: order)]
                }
                let varied =
                    order.isRecommended && place < 2 * Matches.variedCount ? context.snapshot.settings.varyBy : nil
                return [
                    "It ranks \(place + 1) of \(matches.count) by \(sort), on page \(place / parsed.limit + 1):",
                    try grounds(of: results.hits[index], in: order),
                ] + (above ?? [])
                    + (varied.map { ["At most two of the first \(Matches.variedCount) share a value of \($0)."] } ?? [])
            }
            passed += results.hits.count
            earlier = results.hits.suffix(1)
            bookmark = results.bookmark(after: results.hits.count)
        }
        return []
    }

    /// What the sort keys read.
    private func grounds(of hit: Hit, in order: Order) throws -> String {
        var names = ["id"]
        for term in parsed.query.sort.isEmpty ? [.recommended] : parsed.query.sort {
            switch term.kind {
            case .key(.recommended): names += ["score", "scoreParts", "rating", "reviewCount", "pricePerNight"]
            case .key(.priceLowToHigh), .key(.priceHighToLow): names.append("pricePerNight")
            case .key(.totalLowToHigh), .key(.totalHighToLow): names.append("quote")
            case .key(.guestRating): names.append("rating")
            case .key(.distance): names.append("distanceKm")
            case .key(.name): names.append("title")
            case .attribute(let name, _): names.append(name)
            }
        }
        return try "  " + members(names, of: hit, scoreParts: hit.scoreParts())
    }

    private func describe(_ objection: Objection, of hit: Hit) throws -> [String] {
        let parameter = objection.filter.parameter
        let names: [String] =
            switch parameter {
            case .checkIn, .ids: []
            case .minGuests, .children, .occupancy, .rooms: ["guests", "maxAdults"]
            case .pets: ["petsAllowed"]
            case .freeCancellation: ["freeCancellationDays"]
            case .q: ["title", "place"]
            case .bbox, .polygon, .radiusKm: ["latitude", "longitude", "distanceKm"]
            case .minPrice, .maxPrice: ["pricePerNight"]
            case .minTotal, .maxTotal: ["quote"]
            default: objection.tags.sorted().map { context.snapshot.settings.schema[tag: $0].name }
            }
        var details = objection.missingWords.map { "it lacks the word \"\($0)\"" }
        details += objection.refusedWords.map { "it has what \"\($0)\" leaves out" }
        if parameter == .checkIn { details = try whyNotBookable(hit.listing) }
        if case let own = try members(names, of: hit), !names.isEmpty {
            details.append(own.isEmpty ? "it has no \(names.joined(separator: " or "))" : "it has \(own)")
        }
        if hit.record.isHotel, !objection.tags.isEmpty || [.minGuests, .occupancy, .pets].contains(parameter) {
            details.append("no offer that passes the filters before this one passes it too")
        }
        let name =
            parameter == .checkIn ? "the dates" : parameter.name + (objection.filter.value.map { "=" + $0 } ?? "")
        return ["  " + name] + details.map { "    " + $0 }
    }

    private func whyNotBookable(_ listing: StoredListing) throws -> [String] {
        guard let request = filter.stay(promoCode: nil) else { return [] }
        guard !listing.hasQuestions else { return [questions(of: listing)] }
        let offers = try context.offers(of: listing, code: parsed.criteria.promoCode)
        let parties = offers.first?.key.room == nil ? [filter.party] : filter.parties
        let lines = offers.prefix(Self.mostOffers).flatMap { offer in
            let tariff = listing.tariff(of: offer, during: request.window, now: context.now)
            let name = [offer.roomType, offer.ratePlan].compactMap { $0?.id.description }.joined(separator: ", ")
            let reasons = parties.map { tariff.reasons(against: request, for: $0) }.first { !$0.isEmpty } ?? []
            return
                (reasons.isEmpty ? ["it can be booked, but is too small or has too few rooms for the party"] : reasons)
                .map { name.isEmpty ? $0 : "\(name): \($0)" }
        }
        return lines + (offers.count > Self.mostOffers ? ["and \(offers.count - Self.mostOffers) more offers"] : [])
    }

    private func questions(of listing: StoredListing) -> String {
        let subjects = listing.record.questions.joined(separator: ", ")
        return "an open question stands in the way: \(subjects); 'stayedge check' on the source says how to answer it"
    }

    /// As a response writes them. Empty for no names.
    private func members(_ names: [String], of hit: Hit, scoreParts: ScoreParts? = nil) throws -> String {
        guard !names.isEmpty else { return "" }
        let view = ListingView(for: filter, presentation: Presentation(fields: names))
        let remarks = ListingView.Remarks(score: scoreParts?.sum, scoreParts: scoreParts)
        return String(
            decoding: try JSONWriter.bytes { try view.writeMembers(of: hit, remarks, to: &$0) }, as: UTF8.self)
    }
}
