import StayModel
import StayRules
import StaySupport

/// A `RateBook` as tagged members. Most listings have none.
package struct StoredBook {
    /// They are stored, so a new one goes last.
    enum Tag: Int {
        case rates
        /// For each plan, its place as the tag and its `RateCalendar` as the run.
        case planRates
        /// The same for the `Terms` that take the place of the room type's.
        case offerTerms
        /// The nights of the longest and the last expiry, and then each in the order of their starts.
        case reservations
        /// One if a calendar's price is zero, which only the rates' way of pricing looks for.
        case hasUnratedNights
    }

    let bytes: Bytes

    init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    package var isEmpty: Bool { bytes.isEmpty }
    package var hasReservations: Bool { !self[.reservations].isEmpty }
    /// Those under any plan too.
    package var allRates: [RateCalendar] {
        [rates] + TaggedMembers(self[.planRates]).map { RateCalendar($0.run ?? .empty) }
    }

    package var hasAllotments: Bool {
        var isFound = false
        for plan in TaggedMembers(self[.planRates]) where !isFound {
            RateCalendar(plan.run ?? .empty).forEachRate { isFound = isFound || $0.kind == .allotment }
        }
        return isFound
    }

    var rates: RateCalendar { RateCalendar(self[.rates]) }
    var hasUnratedNights: Bool { TaggedMembers(bytes).contains { $0.tag == Tag.hasUnratedNights.rawValue } }

    func rates(ofPlan plan: Int) -> RateCalendar { RateCalendar(self[.planRates, plan]) }
    func terms(underPlan plan: Int) -> Bytes { self[.offerTerms, plan] }

    /// When the last of its holds ends, or the greatest number if a reservation names a unit. Zero if it has neither.
    var lastExpiry: Int { hasReservations ? self[.reservations].load(Int.self, at: 8) : 0 }

    func forEachReservation(in days: ClosedRange<CalendarDay>, _ body: (Reservation) -> Void) {
        guard case let stored = self[.reservations], !stored.isEmpty else { return }
        let size = MemoryLayout<Reservation>.size
        let places = 0..<(stored.count - 16) / size
        func reservation(_ place: Int) -> Reservation { stored.load(Reservation.self, at: 16 + place * size) }
        let earliest = days.lowerBound.advanced(by: -stored.load(Int.self))
        for place in places[places.partitionPoint { reservation($0).start > earliest }...] {
            guard case let found = reservation(place), found.start <= days.upperBound else { return }
            if found.end > days.lowerBound { body(found) }
        }
    }

    subscript(tag: Tag) -> Bytes { TaggedMembers(bytes).first { $0.tag == tag.rawValue }?.run ?? .empty }

    private subscript(tag: Tag, plan: Int) -> Bytes { TaggedMembers(self[tag]).first { $0.tag == plan }?.run ?? .empty }
}

extension ByteBuffer {
    private typealias Tag = StoredBook.Tag

    /// - Parameter isRoomType: Whether an offer's terms take the place of this listing's, rather than lying over them.
    mutating func append(bookOf listing: Listing, isRoomType: Bool) {
        let book = listing.book
        append(rates: book.rates, byPlan: book.planRates)
        if !book.offerPrices.isEmpty {
            append(tag: Tag.offerTerms.rawValue) { all in
                for (plan, price) in book.offerPrices.sorted(by: { $0.key < $1.key }) {
                    var layer = isRoomType ? listing : Listing(layer: listing.id)
                    if case .standIn(let price) = price {
                        (layer[.pricePerNight], layer[flag: .onlyPricedNights]) = (price, true)
                    } else {
                        layer[flag: .active] = false
                    }
                    var numbers = GrowingColumn<(tag: Int, number: Int)>()
                    layer.addTerms(to: &numbers)
                    all.append(tag: plan) { Terms.write(numbers.all.readOnly, to: &$0) }
                }
            }
        }
        append(reservations: book.reservations)
        append(tag: Tag.hasUnratedNights.rawValue, number: listing.hasUnratedNights ? 1 : nil)
    }

    mutating func append(rates: [RateEntry], byPlan: [Int: [RateEntry]]) {
        if !rates.isEmpty { append(tag: Tag.rates.rawValue) { RateCalendar.write(rates, to: &$0) } }
        guard !byPlan.isEmpty else { return }
        append(tag: Tag.planRates.rawValue) { all in
            for (plan, rates) in byPlan.sorted(by: { $0.key < $1.key }) {
                all.append(tag: plan) { RateCalendar.write(rates, to: &$0) }
            }
        }
    }

    mutating func append(reservations: [Reservation]) {
        guard !reservations.isEmpty else { return }
        append(tag: Tag.reservations.rawValue) { stored in
            stored.append(value: reservations.reduce(0) { Swift.max($0, $1.start.distance(to: $1.end)) })
            stored.append(value: reservations.reduce(0) { Swift.max($0, $1.expiry) })
            for reservation in reservations.sorted(by: { $0.precedes($1) }) { stored.append(value: reservation) }
        }
    }
}

extension Listing {
    var hasUnratedNights: Bool {
        calendar.contains { $0.rules.price == 0 }
            || (!planCalendars.isEmpty && planCalendars.values.joined().contains { $0.rules.price == 0 })
    }

    /// Its standard numbers, in the order of their tags.
    @inline(__always)
    func addTerms(to numbers: inout GrowingColumn<(tag: Int, number: Int)>) {
        for index in entries.indices where entries[index].tag < Schema.firstPartTag {
            if let number = entries[index].value.scalar { numbers.append((entries[index].tag, number)) }
        }
        if hasBook, let code = book.code { numbers.append((ListingRecord.Part.book, code.number)) }
    }
}
