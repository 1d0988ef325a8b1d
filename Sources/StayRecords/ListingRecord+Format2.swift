import StayRules
import StaySupport

/// In format 2 of a snapshot each of the terms was a member, calendars had no marks, and a hotel had its lowest price.
extension ListingRecord {
    /// The record that `storage` starts with, as it is now written.
    package static func upgraded(fromFormat2 storage: Bytes) -> [UInt8] {
        var reader = ByteReader(storage)
        _ = reader.take(8)
        let position = reader.number()
        var members = ByteBuffer()
        var record = ByteBuffer()
        members.append(format2Members: reader.run())
        members.withBytes { record.append(recordOf: $0, at: position) }
        return record.bytes
    }
}

extension ByteBuffer {
    private typealias Part = ListingRecord.Part

    fileprivate mutating func append(format2Members stored: Bytes) {
        var numbers = GrowingColumn<(tag: Int, number: Int)>()
        for member in TaggedMembers(stored) where member.run == nil && member.tag <= Part.terms {
            numbers.append((member.tag, member.number))
        }
        append(tag: Part.terms) { Terms.write(numbers.all.readOnly, to: &$0) }
        for member in TaggedMembers(stored) where member.run != nil || member.tag > Part.terms {
            switch (member.tag, member.run) {
            case (Part.calendar, let run?): append(tag: member.tag, calendar: SpanReader(unmarked: run))
            case (Part.hotel, let run?): append(tag: member.tag) { $0.append(format2Hotel: run) }
            default: append(member)
            }
        }
    }

    private mutating func append(format2Hotel stored: Bytes) {
        for member in TaggedMembers(stored) {
            let run = member.run ?? .empty
            switch HotelMembers.Tag(rawValue: member.tag) {
            case .coveredRooms: append(member)
            case .ratePlan, .roomType: append(tag: member.tag) { $0.append(format2Members: run) }
            case .planCalendars:
                append(tag: member.tag) { calendars in
                    for plan in TaggedMembers(run) {
                        calendars.append(tag: plan.tag, calendar: SpanReader(unmarked: plan.run ?? .empty))
                    }
                }
            case nil: break
            }
        }
    }
}
