import StayFormats
import StaySupport
import StaySystem

/// Knows which statuses end a booking, and counts those that a source has.
final class BookingStatuses {
    private final class Status {
        let text: String
        let endsBooking: Bool
        let isTaken: Bool?
        let isHold: Bool
        var blockingCount = 0
        var freeCount = 0

        init(text: String) {
            self.text = text
            endsBooking = BookingStatuses.endsBooking(text)
            isTaken = BookingStatuses.isTaken(text, endsBooking: endsBooking)
            let words = FieldName.words(text).filter { !BookingStatuses.fillers.contains($0) && $0 != "on" }
            isHold = words.count == 1 && BookingStatuses.holds.contains(words[0])
        }
    }

    /// Nothing that follows one of these can undo it: `cancelled_refund_pending`.
    private static let cancellations = Set(
        FieldName.list(
            "cancelled canceled cxl cxld canc cancelada cancelado annule annulee annullata annullato storniert geannuleerd"
        ))
    /// These count only alone or with who did it, since `refunded_in_part` and `cancel_requested` are still stays.
    private static let endings = Set(
        FieldName.list(
            """
            cancel refunded declined denied rejected expired void voided withdrawn abandoned deleted failed terminated \
            trash trashed inquiry enquiry
            """))
    private static let taken = Set(
        FieldName.list("blocked booked reserved unavailable closed confirmed pending occupied maintenance owner"))
    /// Only these lapse: a confirmed booking often keeps the expiry that it had as a hold.
    private static let holds = Set(
        FieldName.list(
            """
            pending hold held holding tentative provisional unpaid unconfirmed awaiting requested option draft initiated \
            pendiente pendente
            """))
    private static let free = Set(FieldName.list("available open free"))
    private static let fillers = Set(
        FieldName.list(
            "by guest host owner user customer admin system auto automatically fully late booking reservation payment status wc mphb"
        ))
    private static let mostKept = 200

    private let byText = ByteTable<Status>()
    private var statuses: [Status] = []

    func endsBooking(_ value: Value) -> Bool { status(value).endsBooking }

    func isHold(_ value: Value) -> Bool { status(value).isHold }

    func count(_ value: Value, blocks: Bool) {
        if blocks { status(value).blockingCount += 1 } else { status(value).freeCount += 1 }
    }

    /// For a calendar entry. Nil if it is not known.
    func isTaken(_ value: Value) -> Bool? { status(value).isTaken }

    static let cancelledPayments = ["cancelled", "canceled"]

    static func isFailedPayment(_ text: String) -> Bool {
        let key = FieldName.key(text)
        return ["fail", "failure"].contains(key) || endsBooking(text) && !cancelledPayments.contains(key)
    }

    static func isFree(_ text: String) -> Bool { free.contains(FieldName.key(text)) }
    static func isKnown(_ text: String) -> Bool { isTaken(text, endsBooking: endsBooking(text)) != nil }

    private static func isTaken(_ text: String, endsBooking: Bool) -> Bool? {
        let key = FieldName.key(text)
        return taken.contains(key) ? true : free.contains(key) || endsBooking ? false : nil
    }

    private static func endsBooking(_ text: String) -> Bool {
        let words = FieldName.words(text).filter { !fillers.contains($0) }
        return words.first.map(cancellations.contains) == true
            || (!words.isEmpty && words.allSatisfy(endings.contains) && !words.dropLast().contains("cancel"))
    }

    var notices: [Notice] {
        var blocking = Tally()
        var free = Tally()
        for status in statuses {
            if status.blockingCount > 0 { blocking.add(quoted(status.text), times: status.blockingCount) }
            if status.freeCount > 0 { free.add(quoted(status.text), times: status.freeCount) }
        }
        return [(true, blocking), (false, free)].filter { !$1.isEmpty }.map { .statuses(blocking: $0, $1.description) }
    }

    private func status(_ value: Value) -> Status {
        let text = value.isContainer ? Bytes(literal: "not text") : value.text.part(0..<min(value.text.count, 100))
        if let known = byText[text] { return known }
        let status = Status(text: text.string)
        if statuses.count < Self.mostKept {
            byText.insert(status, for: text)
            statuses.append(status)
        }
        return status
    }
}
