import StayRules
import StaySupport

/// The members of a listing, a room type or a rate plan that an offer joins together rather than replaces.
package struct StoredLists {
    package var rules = Bytes.empty
    var calendar = Bytes.empty
    package var hotel = HotelMembers(.empty)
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
