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
            case Part.questions:
                continue
            case Part.calendar:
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
    fileprivate func with(_ rules: DayRules) -> CalendarEntry {
        CalendarEntry(start: start, end: end, rules: rules, weekdays: weekdays)
    }

    /// What it blocks and books.
    fileprivate var closing: CalendarEntry {
        var closing = rules.roomsOnly
        closing.blocked = rules.blocked
        return with(closing)
    }
}
