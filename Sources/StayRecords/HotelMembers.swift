import StayRules
import StaySupport

/// The members of a listing, a room type or a rate plan that an offer joins together rather than replaces.
package struct StoredLists {
    /// Half the size of `Bytes`, since records and offers are copied for every hit.
    private struct Place: BitwiseCopyable {
        var start: UInt32 = 0
        var count: UInt32 = 0
    }

    private var members = Bytes.empty
    private var rulesPlace = Place(), calendarPlace = Place(), hotelPlace = Place(), bookPlace = Place()

    init(among members: Bytes = .empty) {
        self.members = members
    }

    package var rules: Bytes { self[rulesPlace] }
    var calendar: Bytes { self[calendarPlace] }
    package var hotel: HotelMembers { HotelMembers(self[hotelPlace]) }
    package var book: StoredBook { StoredBook(self[bookPlace]) }
    var hasBook: Bool { bookPlace.count > 0 }
    var hasRules: Bool { rulesPlace.count > 0 }

    /// - Parameter end: Where the run of that member ends among the members.
    @inline(__always)
    mutating func note(_ tag: Int, count: Int, end: Int) {
        let place = Place(start: UInt32(end &- count), count: UInt32(truncatingIfNeeded: count))
        switch tag {
        case ListingRecord.Part.calendar: calendarPlace = place
        case ListingRecord.Part.hotel: hotelPlace = place
        case ListingRecord.Part.book: bookPlace = place
        default: rulesPlace = place
        }
    }

    @inline(__always)
    private subscript(place: Place) -> Bytes { members.part(Int(place.start)..<Int(place.start) + Int(place.count)) }
}

/// What only hotels, their room types and their rate plans have, as tagged members.
package struct HotelMembers {
    /// They are stored, so a new one goes last. In a record they come in this order.
    package enum Tag: Int {
        /// A byte for the place of each room type that a plan covers.
        case coveredRooms = 1
        /// For each plan that entries name, its place as the tag and their spans as the run.
        case planCalendars
        /// The members of one layer.
        case ratePlan, roomType
    }

    package let bytes: Bytes

    init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    package var planCalendars: TaggedMembers { TaggedMembers(member(.planCalendars)?.run ?? .empty) }

    func calendar(ofPlan plan: Int) -> Bytes { planCalendars.first { $0.tag == plan }?.run ?? .empty }

    func covers(room: Int) -> Bool { member(.coveredRooms)?.run?.contains(UInt8(room)) ?? true }

    /// - Parameter kind: `.roomType` or `.ratePlan`.
    package func layers(_ kind: Tag) -> [ListingRecord] {
        TaggedMembers(bytes).compactMap { $0.tag == kind.rawValue ? $0.run.map(ListingRecord.init(members:)) : nil }
    }

    package func count(of kind: Tag) -> Int { TaggedMembers(bytes).count { $0.tag == kind.rawValue } }

    package func layer(_ kind: Tag, at place: Int) -> ListingRecord {
        var toSkip = place
        for member in TaggedMembers(bytes) where member.tag == kind.rawValue {
            if toSkip == 0 { return ListingRecord(members: member.run ?? .empty) }
            toSkip -= 1
        }
        return ListingRecord(members: .empty)
    }

    private func member(_ tag: Tag) -> TaggedMember? {
        bytes.isEmpty
            ? nil : TaggedMembers(bytes).first { $0.tag >= tag.rawValue }.flatMap { $0.tag == tag.rawValue ? $0 : nil }
    }
}
