import StayModel
import StayRules
import StaySupport

extension ListingRecord {
    /// This record with the nights blocked that `calendar` blocks, and all else as it is. Nil if they already are.
    func closingNights(blockedIn calendar: [CalendarEntry]) -> [UInt8]? {
        let own = Array(spans)
        let blocks = calendar.filter(\.rules.blocked).map {
            CalendarEntry(start: $0.start, end: $0.end, rules: DayRules(blocked: true), weekdays: $0.weekdays)
        }
        var closed = ByteBuffer()
        closed.append(Schedule(own + blocks))
        let closedCalendar = closed.bytes
        guard members.first(where: { $0.tag == Part.calendar })?.run?.array != closedCalendar else { return nil }

        var rewritten = ByteBuffer()
        for member in members {
            if member.tag == Part.calendar {
                closedCalendar.withBytes { rewritten.append(tag: member.tag, run: $0) }
            } else if let run = member.run {
                rewritten.append(tag: member.tag, run: run)
            } else {
                rewritten.append(tag: member.tag, number: member.number)
            }
        }
        // The source never held this listing, so any hash will do that tells it from others.
        let hash = contentHash &+ closedCalendar.withBytes { Hashing.hash($0) }
        var record = ByteBuffer()
        withBytes(of: hash) { record.append(contentsOf: $0) }
        record.append(number: position)
        rewritten.withBytes { record.append(run: $0) }
        return record.bytes
    }
}
