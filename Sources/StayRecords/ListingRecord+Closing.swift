import StayModel
import StayRules
import StaySupport

extension ListingRecord {
    /// This record with the nights blocked that `listing` blocks, the rooms booked that it books and its open questions
    /// added, and all else as it is. Nil if they already are.
    package func closingNights(asIn listing: Listing) -> [UInt8]? {
        let closed = members(closingNightsAsIn: listing)
        guard !bytes.suffix(closed.count).elementsEqual(closed) else { return nil }
        var record = ByteBuffer()
        closed.withBytes { record.append(recordOf: $0, at: position) }
        return record.bytes
    }

    private func members(closingNightsAsIn listing: Listing) -> [UInt8] {
        var rewritten = ByteBuffer()
        for member in members {
            switch member.tag {
            case Part.questions, Part.book:
                continue
            case Part.calendar:
                if !lists.book.isEmpty || listing.hasBook { append(bookAsIn: listing, to: &rewritten) }
                rewritten.append(questions: questions + listing.questions)
                let closed = listing.questions.isEmpty ? listing.calendar.map(\.closing) : [.blockedForever]
                let others = spans.map { $0.with($0.rules.withoutRooms) }
                rewritten.append(tag: member.tag, calendar: others + closed)
            case Part.hotel:
                rewritten.append(tag: member.tag) { append(hotelAsIn: listing, to: &$0) }
            default:
                rewritten.append(member)
            }
        }
        return rewritten.bytes
    }

    /// With its own rates, and the listing's allotments and reservations.
    private func append(bookAsIn listing: Listing, to buffer: inout ByteBuffer) {
        typealias Tag = StoredBook.Tag
        var byPlan: [Int: [RateEntry]] = [:]
        for plan in TaggedMembers(lists.book[.planRates]) {
            byPlan[plan.tag] = RateCalendar(plan.run ?? .empty).entries.filter { $0.rate.kind != .allotment }
        }
        for (plan, rates) in listing.book.planRates {
            byPlan[plan, default: []] += rates.filter { $0.rate.kind == .allotment }
        }
        var book = ByteBuffer()
        func keep(_ tag: Tag) {
            for member in TaggedMembers(lists.book.bytes) where member.tag == tag.rawValue { book.append(member) }
        }
        keep(.rates)
        book.append(rates: [], byPlan: byPlan.filter { !$0.value.isEmpty })
        keep(.offerTerms)
        book.append(reservations: listing.book.reservations)
        keep(.hasUnratedNights)
        if book.count > 0 { book.withBytes { buffer.append(tag: Part.book, run: $0) } }
    }

    private func append(hotelAsIn listing: Listing, to buffer: inout ByteBuffer) {
        for member in TaggedMembers(lists.hotel.bytes) {
            let tag = HotelMembers.Tag(rawValue: member.tag)
            let layers = tag == .roomType ? listing.roomTypes : tag == .ratePlan ? listing.ratePlans : []
            guard !layers.isEmpty, case let stored = ListingRecord(members: member.run ?? .empty),
                case let id = stored.id, let layer = layers.first(where: { $0.id == id })
            else {
                buffer.append(member)
                continue
            }
            stored.members(closingNightsAsIn: layer).withBytes { buffer.append(tag: member.tag, run: $0) }
        }
    }
}

extension CalendarEntry {
    /// What it blocks and books.
    fileprivate var closing: CalendarEntry {
        var closing = rules.roomsOnly
        closing.blocked = rules.blocked
        return with(closing)
    }
}
