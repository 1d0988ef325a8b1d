import StayFormats
import StayModel
import StayRules
import StaySystem

/// Whether the loaded booking stands, and what it takes.
extension EntryDecoder {
    /// A booking blocks unless it is known to be over: an unknown status or flag must not free a night.
    func isCancelled() -> Bool {
        guard fields.hasNoRivals else {
            return isOver(
                flags: fields.all(Meaning(.cancelled)).map(\.value), statuses: fields.all(Meaning(.status)).map(\.value)
            )
        }
        if fields[.cancelled]?.isSet == true { return true }
        return fields[.status].map { !$0.isAbsent && isOver(status: $0) } == true
    }

    private func isOver(flags: [Value], statuses: [Value]) -> Bool {
        flags.contains { $0.isSet == true } || statuses.contains { !$0.isAbsent && isOver(status: $0) }
    }

    private func isOver(status: Value) -> Bool {
        let isOver = shared.statuses.endsBooking(status)
        shared.statuses.count(status, blocks: !isOver)
        return isOver
    }

    /// A number that cannot be read must not leave a room free.
    func roomsTaken() -> Int32 {
        guard let value = fields[.rooms], !value.isAbsent else { return 0 }
        return Int32((try? notation.count(value, in: 0...Limits.maxRoomCount, of: "room")) ?? Limits.maxRoomCount)
    }

    /// One whose status is not known to be a hold's, or whose expiry cannot be read, blocks for good.
    func hold(_ booking: CalendarEntry, for target: EntryTarget?, _ body: (CalendarEntry, EntryTarget?) -> Void) {
        guard let value = fields[.expiresAt], value.isSet == true,
            let expiry = try? notation.instant(endingWith: value),
            fields.all(Meaning(.status)).allSatisfy({ $0.value.isAbsent || shared.statuses.isHold($0.value) }),
            fields.all(Meaning(.paid)).allSatisfy({ isUnpaid($0.value) })
        else { return body(booking, target) }
        var hold = booking
        hold.rules.price = max(0, expiry)
        body(hold, (target ?? EntryTarget()).with(.hold))
    }

    private func isUnpaid(_ value: Value) -> Bool {
        !value.isHeld || shared.statuses.isHold(value) || shared.statuses.endsBooking(value)
    }
}
