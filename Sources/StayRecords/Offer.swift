import StayModel
import StayRules
import StaySupport

/// One room type under one rate plan; a home is its own single offer. It has the listing's fields, then the room
/// type's, then the plan's: a later number replaces an earlier one, and lists are joined.
package struct Offer {
    /// Which of its listing's offers it is. They are ordered by room type, and then by plan.
    package struct Key: BitwiseCopyable, Equatable, Sendable {
        private static let none = UInt8.max

        private var storedRoom = Key.none
        private var storedPlan = Key.none

        /// That of a listing with neither room types nor rate plans.
        package init() {}

        package fileprivate(set) var room: Int? {
            get { storedRoom == Self.none ? nil : Int(storedRoom) }
            set { storedRoom = newValue.map(UInt8.init) ?? Self.none }
        }

        package fileprivate(set) var plan: Int? {
            get { storedPlan == Self.none ? nil : Int(storedPlan) }
            set { storedPlan = newValue.map(UInt8.init) ?? Self.none }
        }

        /// Below 2¹⁶, and in the order of the offers.
        package var rank: Int { Int(storedRoom) << 8 | Int(storedPlan) }

        package var withoutPlan: Key {
            var key = self
            key.plan = nil
            return key
        }
    }

    private static let tariffFields = StandardField.allCases.filter { !$0.field.uses.contains(.descriptive) }
    private static let tariffTags = tariffFields.reduce(UInt64.zero) { $0 | 1 << UInt64($1.tag) }

    package private(set) var key = Key()
    package private(set) var terms: Terms
    private let listing: StoredLists
    private var room = StoredLists()
    private var plan = StoredLists()

    /// The listing by itself.
    @inline(__always)
    package init(_ record: ListingRecord) {
        terms = record.terms
        listing = record.lists
    }

    package init(_ key: Key, of record: ListingRecord) {
        self.init(record)
        if let place = key.room { add(roomType: listing.hotel.layer(.roomType, at: place), at: place) }
        if let place = key.plan { add(ratePlan: listing.hotel.layer(.ratePlan, at: place), at: place) }
    }

    /// Those that are for sale, in order.
    package static func all(of record: ListingRecord) -> [Offer] {
        var offers: [Offer] = []
        forEach(of: record) { offers.append($0) }
        return offers
    }

    /// As `all`, without holding them at once.
    package static func forEach(of record: ListingRecord, _ body: (Offer) -> Void) {
        let listing = Offer(record)
        let plans = record.lists.hotel.layers(.ratePlan)
        let rooms = record.lists.hotel.layers(.roomType).enumerated().map { place, room in
            var offer = listing
            offer.add(roomType: room, at: place)
            return offer
        }
        for room in rooms.isEmpty ? [listing] : rooms {
            if plans.isEmpty, room.terms[.active] != 0 { body(room) }
            for place in plans.indices where plans[place].lists.hotel.covers(room: room.key.room ?? 0) {
                var offer = room
                offer.add(ratePlan: plans[place], at: place)
                if offer.terms[.active] != 0 { body(offer) }
            }
        }
    }

    package var taxRegion: Int { terms[tag: ListingRecord.Part.terms] ?? 0 }
    package var roomType: ListingRecord? { key.room.map { listing.hotel.layer(.roomType, at: $0) } }
    package var ratePlan: ListingRecord? { key.plan.map { listing.hotel.layer(.ratePlan, at: $0) } }

    /// The same offer at the prices that its layers write.
    package var unadjusted: Offer {
        var offer = self
        offer.terms.remove(.adjustPercent)
        offer.terms.remove(.adjustPerNight)
        return offer
    }

    /// Whether some calendar entry holds under its plan alone.
    package var hasPlanCalendar: Bool {
        guard let place = key.plan else { return false }
        return !plan.calendar.isEmpty || !plan.book.isEmpty
            || [listing, room, plan].contains {
                !$0.hotel.calendar(ofPlan: place).isEmpty || !$0.book.rates(ofPlan: place).isEmpty
                    || !$0.book.terms(underPlan: place).isEmpty
            }
    }

    /// Whether a request with this code, or with none, may see it.
    package func isShown(to code: PromoCode?) -> Bool { codeNumber == nil || codeNumber == code?.number }

    package var codeNumber: Int? { terms[tag: ListingRecord.Part.book] }

    /// Whether it may have rates or reservations, or nights with no rate.
    @inline(__always)
    package var hasBook: Bool {
        listing.hasBook || room.hasBook || plan.hasBook || terms[.onlyPricedNights] == 1
    }

    /// As `StoredBook.lastExpiry`.
    package var lastExpiry: Int { max(listing.book.lastExpiry, room.book.lastExpiry, plan.book.lastExpiry) }

    /// Without its reservations.
    package func load(_ rates: inout OfferRates) {
        rates.removeAll()
        rates.plan = key.plan
        rates.isRated = terms[.onlyPricedNights] == 1
        forEachBook { book in
            if case let common = book.rates, !common.isEmpty { rates.common.append(common) }
            if let own = key.plan.map(book.rates), !own.isEmpty { rates.own.append(own) }
            rates.isRated = rates.isRated || book.hasUnratedNights
        }
        rates.isRated = rates.isRated || !rates.common.isEmpty || !rates.own.isEmpty
    }

    /// Gives those that touch `days`, and have not expired.
    package func forEachReservation(in days: ClosedRange<CalendarDay>, at instant: Int, _ body: (Reservation) -> Void) {
        forEachBook { $0.forEachReservation(in: days) { if $0.expiry > instant { body($0) } } }
    }

    @inline(__always)
    private func forEachBook(_ body: (StoredBook) -> Void) {
        if listing.hasBook { body(listing.book) }
        if room.hasBook { body(room.book) }
        if plan.hasBook { body(plan.book) }
    }

    package var rules: ListedRules {
        var rules = ListedRules()
        func add(_ stored: Bytes) {
            guard !stored.isEmpty else { return }
            let later = ListedRules(stored: stored)
            rules.fees += later.fees
            if !later.taxes.isEmpty { rules.taxes += later.taxes }
            rules.promotions += later.promotions
            if !later.childPrices.isEmpty { rules.childPrices = later.childPrices }
        }
        add(listing.rules)
        add(room.rules)
        add(plan.rules)
        return rules
    }

    package var hasRules: Bool { listing.hasRules || room.hasRules || plan.hasRules }

    /// Gives the spans of its calendars that touch `days`. Later ones win.
    /// - Returns: Whether they may overlap, as those of one calendar do not.
    @discardableResult @inline(__always)
    package func forEachSpan(
        in days: ClosedRange<CalendarDay> = CalendarDay.supported, _ body: (CalendarEntry) -> Void
    ) -> Bool {
        var count = 0
        for layer in 0..<(key.plan != nil ? 6 : key.room != nil ? 2 : 1) {
            let lists = layer % 3 == 0 ? listing : layer % 3 == 1 ? room : plan
            let calendar = layer < 3 ? lists.calendar : lists.hotel.calendar(ofPlan: key.plan ?? 0)
            guard !calendar.isEmpty else { continue }
            count += 1
            var spans = SpanReader(calendar, from: days.lowerBound)
            while var span = spans.next(), span.start <= days.upperBound {
                guard span.end > days.lowerBound else { continue }
                if layer >= 3 { span.rules.isPlansPrice = span.rules.price != nil }
                body(span)
            }
        }
        return count > 1
    }

    package func load(_ schedule: inout Schedule) {
        schedule.removeAll()
        if forEachSpan({ schedule.append($0) }) { schedule.settle() }
    }

    package func load(_ table: inout DayTable, with days: ClosedRange<CalendarDay>) {
        table.reset(to: days)
        forEachSpan(in: days) { table.add($0) }
    }

    /// The same for offers that are priced and booked alike.
    package var tariffHash: UInt64 {
        var hash = UInt64(taxRegion)
        let tags = Self.tariffTags
        terms.forEachNumber { tag, number in
            guard tags &>> UInt64(tag) & 1 != 0 else { return }
            hash = (hash ^ hash >> 29 ^ UInt64(truncatingIfNeeded: number &<< 6 | tag)) &* 0x9E37_79B9_7F4A_7C15
        }
        func add(_ lists: StoredLists) {
            hash = Hashing.hash(lists.calendar, seed: Hashing.hash(lists.rules, seed: hash))
            if lists.hasBook { hash = Hashing.hash(lists.book.bytes, seed: hash &+ UInt64(key.plan ?? 0)) }
            if let place = key.plan { hash = Hashing.hash(lists.hotel.calendar(ofPlan: place), seed: hash) }
        }
        add(listing)
        if key.room != nil { add(room) }
        if key.plan != nil { add(plan) }
        return hash
    }

    private mutating func add(roomType: ListingRecord, at place: Int) {
        key.room = place
        room = roomType.lists
        terms.overlay(roomType.terms)
    }

    private mutating func add(ratePlan: ListingRecord, at place: Int) {
        key.plan = place
        plan = ratePlan.lists
        if case let book = key.room == nil ? listing.book : room.book, !book.isEmpty,
            case let own = book.terms(underPlan: place), !own.isEmpty
        {
            terms.replaceRoomType(with: Terms(stored: own))
        }
        terms.overlay(ratePlan.terms)
    }
}
