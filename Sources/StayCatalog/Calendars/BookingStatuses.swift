import StayFormats
import StaySupport
import StaySystem

/// Knows which statuses end a booking, and counts those that a source has.
final class BookingStatuses {
    private final class Status {
        let text: String
        let endsBooking: Bool
        var blockingCount = 0
        var freeCount = 0

        init(text: String, endsBooking: Bool) {
            self.text = text
            self.endsBooking = endsBooking
        }
    }

    /// Nothing that follows one of these can undo it: `cancelled_refund_pending`.
    private static let cancellations = Set(
        FieldName.list(
            "cancelled canceled cancelada cancelado annule annulee annullata annullato storniert geannuleerd"))
    /// These count only alone or with who did it, since `refunded_in_part` and `cancel_requested` are still stays.
    private static let endings = Set(
        FieldName.list("cancel refunded declined denied rejected expired void voided withdrawn abandoned deleted"))
    private static let fillers = Set(
        FieldName.list(
            "by guest host owner user customer admin system auto automatically fully late booking reservation"))
    private static let mostKept = 200

    private let byText = ByteTable<Status>()
    private var statuses: [Status] = []
    private var flaggedCount = 0

    func endsBooking(_ value: Value) -> Bool { status(value).endsBooking }

    func count(_ value: Value, blocks: Bool) {
        if blocks { status(value).blockingCount += 1 } else { status(value).freeCount += 1 }
    }

    func countFlagged() { flaggedCount += 1 }

    var notices: [String] {
        var blocking = Tally()
        var free = Tally()
        for status in statuses {
            if status.blockingCount > 0 { blocking.add(quoted(status.text), times: status.blockingCount) }
            if status.freeCount > 0 { free.add(quoted(status.text), times: status.freeCount) }
        }
        return [
            blocking.isEmpty ? nil : "Statuses that block their nights: \(blocking).",
            free.isEmpty ? nil : "Statuses that block nothing: \(free).",
            flaggedCount == 0 ? nil : "Bookings flagged as cancelled or deleted (\(flaggedCount)) block nothing.",
        ].compactMap(\.self)
    }

    private func status(_ value: Value) -> Status {
        let text = value.isContainer ? Bytes(literal: "not text") : value.text.part(0..<min(value.text.count, 100))
        if let known = byText[text] { return known }
        let words = FieldName.words(text.string).filter { !Self.fillers.contains($0) }
        let isCancelled = words.first.map(Self.cancellations.contains) == true
        let status = Status(
            text: text.string,
            endsBooking: isCancelled
                || (!words.isEmpty && words.allSatisfy(Self.endings.contains) && !words.dropLast().contains("cancel")))
        if statuses.count < Self.mostKept {
            byText.insert(status, for: text)
            statuses.append(status)
        }
        return status
    }
}
