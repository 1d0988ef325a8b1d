import StayModel
import StayRules
import StaySearch
import StaySupport

/// Takes the party, pets, rooms, dates, budget and order out of English text, by rules and in the likeliest way. What
/// has no likeliest way stays as words.
struct Interpreter {
    private struct Found {
        let phrase: Phrase
        /// In the text's UTF-8.
        let bytes: Range<Int>
    }

    /// The phrases of one topic are settled together. Each comes after those that it needs.
    private enum Topic: CaseIterable {
        case bedrooms, bathrooms, party, rooms, pets, dates, price, total, cancellation, order
    }

    /// Empty where the request's own parameters win.
    private typealias Parameters = [Parameter: String]

    let settings: CatalogSettings
    let today: CalendarDay
    /// The request's own parameters.
    let given: Arguments

    /// - Complexity: Linear in the text, since no rule reads more than a list of ages ahead.
    func interpretation(of text: String) -> Interpretation {
        let bytes = Array(text.utf8)
        let sentence = Sentence(text)
        let found = Dictionary(grouping: phrases(in: sentence)) { Self.topic(of: $0.phrase) }
        var settled: Parameters = [:]
        var taken: [(spans: [Range<Int>], parameters: Parameters)] = []
        for topic in Topic.allCases {
            guard let own = found[topic],
                let parameters = parameters(for: own.map(\.phrase), on: topic, after: settled, in: sentence)
            else { continue }
            settled.merge(parameters) { $1 }
            taken.append((own.map(\.bytes), parameters))
        }
        taken.sort { $0.spans[0].lowerBound < $1.spans[0].lowerBound }
        let rest = Self.words(of: bytes, without: taken.flatMap(\.spans))
        return Interpretation(
            q: !taken.isEmpty && Lexicon.isAllStopWords(english: rest) ? "" : rest,
            phrases: taken.map { spans, parameters in
                Interpretation.Phrase(
                    text: spans.map { String(decoding: bytes[$0], as: UTF8.self) }.joined(separator: " "),
                    parameters: Dictionary(uniqueKeysWithValues: parameters.map { ($0.name, $1) }))
            })
    }

    private func phrases(in text: Sentence) -> [Found] {
        var sentence = text
        var found: [Found] = []
        // "Not keen on anything over 200" must not become a least price.
        var isNegated = false
        while !sentence.isAtEnd {
            let start = sentence.lexemes[sentence.position].bytes.lowerBound
            guard
                let phrase = sentence.attempt({ $0.budget() }) ?? sentence.attempt({ $0.dates(today: today) })
                    ?? sentence.attempt({ $0.rooms() }) ?? sentence.attempt({ $0.pets() })
                    ?? sentence.attempt({ $0.party() }) ?? sentence.attempt({ $0.freeCancellation() })
                    ?? sentence.attempt({ $0.companions() }) ?? sentence.attempt({ $0.otherPeople() })
                    ?? sentence.attempt({ $0.order() })
            else {
                isNegated =
                    sentence.isAt("no|not|non|never|nothing|none|without|dont|isnt")
                    || (sentence.isAt("t") && sentence.follows("'|’"))
                    || (isNegated && !sentence.isAt(",|.|;|but"))
                sentence.position += 1
                continue
            }
            if isNegated, [.pets, .cancellation, .order].contains(Self.topic(of: phrase)) { continue }
            if isNegated, case .budget(let budget) = phrase, budget.least != nil { continue }
            found.append(Found(phrase: phrase, bytes: start..<sentence.lexemes[sentence.position - 1].bytes.upperBound))
        }
        return found
    }

    private static func topic(of phrase: Phrase) -> Topic? {
        switch phrase {
        case .bedrooms: .bedrooms
        case .bathrooms: .bathrooms
        case .rooms: .rooms
        case .cheapest, .bestRated: .order
        case .guests, .adults, .children, .speaker, .companions, .otherPeople: .party
        case .pets: .pets
        case .dates, .arrival, .month, .nights, .weekend, .otherDates: .dates
        case .budget(let budget): budget.isTotal ? .total : .price
        case .freeCancellation: .cancellation
        case .unclear: nil
        }
    }

    /// Nil if they contradict one another, or do not say enough.
    private func parameters(for phrases: [Phrase], on topic: Topic, after settled: Parameters, in sentence: Sentence)
        -> Parameters?
    {
        switch (topic, phrases[0]) {
        case (_, .otherPeople) where phrases.count == 1, (_, .speaker) where phrases.count == 1: nil
        case (.party, _):
            given.has(.minGuests, .guests, .adults, .children, .occupancy)
                ? [:] : Self.party(phrases).flatMap { fitsGivenRooms($0) ? $0 : nil }
        case (.dates, _): given.has(.checkIn, .checkOut) || given.route == .dates ? [:] : dates(phrases)
        case (.pets, _):
            given.has(.pets) ? [:] : arePetsOnlyAnAmenity ? nil : [.pets: "\(max(1, Self.petCount(phrases)))"]
        case (.cancellation, _): given.has(.freeCancellation) ? [:] : [.freeCancellation: "true"]
        case (.order, _) where given.has(.sort): [:]
        case (_, .bestRated): [.sort: SortKey.guestRating.rawValue]
        case (_, .cheapest):
            [
                .sort: (settled[.checkIn] != nil || given.has(.checkIn) ? SortKey.totalLowToHigh : .priceLowToHigh)
                    .rawValue
            ]
        case _ where phrases.count > 1: nil
        case (_, .rooms(let count)): rooms(count, after: settled, in: sentence)
        case (_, .bedrooms(let count)): given.has(.minBedrooms) ? [:] : [.minBedrooms: "\(count)"]
        case (_, .bathrooms(let count)): bathrooms(atLeast: count)
        case (_, .budget(let budget)): parameters(for: budget, after: settled)
        default: nil
        }
    }

    /// The words then find what `pets` would not.
    private var arePetsOnlyAnAmenity: Bool {
        func count(_ query: SearchQuery) -> Int {
            (try? Matches(Criteria(query, in: settings), in: given.context).count) ?? 0
        }
        return count(SearchQuery(filter: Filter(pets: 1))) == 0 && count(SearchQuery(text: "pets")) > 0
    }

    private func fitsGivenRooms(_ party: Parameters) -> Bool {
        guard let rooms = given.query.filter.rooms else { return true }
        let (adults, guests) = size(of: party) ?? (1, 1)
        return adults >= rooms.number ?? 1 && guests <= SearchLimits.maxDividedGuests
    }

    /// Of the party that is settled, or else of the request's own. Nil if neither names one.
    private func size(of settled: Parameters) -> (adults: Int, guests: Int)? {
        let own = given.query.filter
        if let room = settled[.occupancy].flatMap(Occupancy.init) ?? own.occupancy.first {
            return (room.adults, room.guests)
        }
        let children = settled[.children].flatMap(Int.init) ?? own.children
        let guests =
            settled[.minGuests].flatMap(Int.init) ?? given.minGuests ?? given.guests
            ?? given.adults.map { $0 + children }
        return guests.map { ($0 - children, $0) }
    }

    private static func petCount(_ phrases: [Phrase]) -> Int {
        phrases.reduce(0) { if case .pets(let count) = $1 { $0 + count } else { $0 } }
    }

    /// Those of a hotel where there are hotels, unless the guest speaks of a home; and otherwise bedrooms.
    private func rooms(_ count: Int, after settled: Parameters, in sentence: Sentence) -> Parameters? {
        let hasHotels = given.context.snapshot.parts.contains { $0.segment.hotels?.wordsWithRoomTypes.isEmpty == false }
        guard hasHotels, !sentence.has("flat|apartment|house|home|villa|cottage|cabin|condo") else {
            return given.has(.minBedrooms) ? [:] : settled[.minBedrooms] == nil ? [.minBedrooms: "\(count)"] : nil
        }
        guard !given.has(.rooms), given.query.filter.occupancy.count < 2 else { return [:] }
        guard count <= SearchLimits.maxRooms else { return nil }
        guard let (adults, guests) = size(of: settled) else {
            return given.has(.children) ? nil : [.rooms: "\(count)", .minGuests: "\(2 * count)"]
        }
        return adults >= count && guests <= SearchLimits.maxDividedGuests ? [.rooms: "\(count)"] : nil
    }

    private static func party(_ phrases: [Phrase]) -> Parameters? {
        var children = (count: 0, ages: [Int]())
        var (named, parents, hasSpeaker) = (0, 0, false)
        var counts: [Phrase] = []
        for phrase in phrases {
            switch phrase {
            case .children(let count, let ages, let own):
                children = (children.count + count, children.ages + ages)
                parents = max(parents, own)
            case .companions(let count, let isWithSpeaker):
                (named, hasSpeaker) = (named + count, hasSpeaker || isWithSpeaker)
            case .speaker: hasSpeaker = true
            default: counts.append(phrase)
            }
        }
        guard counts.count <= 1, children.ages.isEmpty || children.ages.count == children.count else { return nil }
        let adults: Int
        switch counts.first {
        case nil: adults = named > 0 || hasSpeaker ? named + (hasSpeaker ? 1 : 0) : parents
        case .adults(let count): adults = count + named
        // "For 2 and 2 kids" may be two or four.
        case .guests(let count, let isEveryone) where named == 0 && (children.count == 0 || isEveryone):
            adults = count - children.count
        default: return nil
        }
        guard adults > 0 else { return nil }
        guard children.ages.isEmpty else {
            return [.occupancy: "\(Occupancy(adults: adults, childAges: children.ages))"]
        }
        guard children.count > 0 else { return [.minGuests: "\(adults)"] }
        return [.minGuests: "\(adults + children.count)", .children: "\(children.count)"]
    }

    private func dates(_ phrases: [Phrase]) -> Parameters? {
        var (lengths, days, isWeekend) = ([Int](), [Phrase](), false)
        for phrase in phrases {
            switch phrase {
            case .nights(let count): lengths.append(count)
            case .weekend(let nights): (lengths, isWeekend) = (lengths + [nights], true)
            default: days.append(phrase)
            }
        }
        guard days.count == 1, lengths.count <= 1 else { return nil }
        let window: DateRange
        switch (days[0], lengths.first) {
        case (.dates(let range), _), (.month(let range), _?): window = range
        case (.arrival(let day), let nights?): window = DateRange(checkIn: day, nights: nights)
        default: return nil
        }
        guard [window.checkIn, window.checkOut].allSatisfy(CalendarDay.supported.contains) else { return nil }
        var parameters: Parameters = [.checkIn: "\(window.checkIn)", .checkOut: "\(window.checkOut)"]
        if let own = given.query.filter.nights {
            return own <= window.nights && window.nights <= SearchLimits.maxFlexibleWindow && !given.has(.checkInDays)
                ? parameters : nil
        }
        guard let nights = lengths.first, nights != window.nights, !given.has(.nights) else { return parameters }
        parameters[.nights] = "\(nights)"
        if isWeekend, !given.has(.checkInDays) {
            var stay = StayRequest(window: window, nights: min(nights, window.nights))
            stay.checkInDays = Weekdays([.friday])
            guard !stay.wantedArrivals.isEmpty else { return nil }
            parameters[.checkInDays] = Weekday.friday.rawValue
        }
        return nights < window.nights && window.nights <= SearchLimits.maxFlexibleWindow ? parameters : nil
    }

    private func bathrooms(atLeast count: String) -> Parameters? {
        let names = ["bathrooms", "baths", "bathroomcount", "bathroom_count"]
        guard let field = settings.schema.attributes.first(where: { names.contains($0.name.lowercased()) }),
            field.type == .number(.decimal)
        else { return nil }
        let conditions = given.query.filter.expressions.compactMap { try? Condition($0, in: settings) }
        return conditions.contains { $0.tags.contains(field.tag) } ? [:] : [.filter: "\(field.name) >= \(count)"]
    }

    private func parameters(for budget: Budget, after settled: Parameters) -> Parameters? {
        let low: Parameter = budget.isTotal ? .minTotal : .minPrice
        let high: Parameter = budget.isTotal ? .maxTotal : .maxPrice
        guard !given.has(low, high) else { return [:] }
        guard !budget.isTotal || settled[.checkIn] != nil || given.has(.checkIn) || given.route == .dates else {
            return nil
        }
        var parameters: Parameters = [:]
        parameters[low] = budget.least?.description
        parameters[high] = budget.most?.description
        let chosen = given.currency ?? settled[.currency].flatMap(Currency.init(code:))
        // Amounts in no stated currency are shown bare, so a guest's mark can only mean those.
        guard case let shown = chosen ?? settings.currency, shown != .unknown, let mark = budget.mark, !mark.fits(shown)
        else { return parameters }
        // Another currency would change what the query's other amounts mean.
        let hasAmounts =
            given.has(.minPrice, .maxPrice, .minTotal, .maxTotal) || settled[.minPrice] ?? settled[.maxPrice] != nil
        guard chosen == nil, !hasAmounts, let currency = mark.usualCurrency,
            settings.exchangeRates?.rates[currency] != nil
        else { return nil }
        parameters[.currency] = currency.code
        return parameters
    }

    /// What is between the phrases, without the commas and spaces that stood beside them.
    private static func words(of text: [UInt8], without spans: [Range<Int>]) -> String {
        let sorted = spans.sorted { $0.lowerBound < $1.lowerBound }
        func isGap(_ byte: UInt8) -> Bool { " ,;.".utf8.contains(byte) }
        let pieces: [String] = zip([0] + sorted.map(\.upperBound), sorted.map(\.lowerBound) + [text.count]).compactMap {
            start, end in
            guard let first = text[start..<end].firstIndex(where: { !isGap($0) }),
                let last = text[start..<end].lastIndex(where: { !isGap($0) })
            else { return nil }
            return String(decoding: text[first...last], as: UTF8.self)
        }
        // A refusal must not reach across a phrase that was taken out.
        return pieces.dropFirst().reduce(pieces.first ?? "") { text, piece in
            let refuses = Folding.tokens(text).contains {
                Lexicon.negations.has($0.bytes) || Lexicon.refusals.has($0.bytes)
            }
            return text + (refuses ? ", " : " ") + piece
        }
    }
}
