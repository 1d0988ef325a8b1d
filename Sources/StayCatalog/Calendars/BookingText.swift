import StayFormats
import StaySystem

/// Bookings written in one text, as in a table's cell: JSON, or dates one after another.
enum BookingText {
    static func isJSON(_ text: Bytes) -> Bool { text.first == UInt8(ascii: "[") || text.first == UInt8(ascii: "{") }

    static func pieces(of text: Bytes) -> [Bytes] {
        text.split { $0.isSpace || ",;|".utf8.contains($0) }.map { Bytes(rebasing: $0) }
    }

    /// Tells bookings from a count or a remark, such as "12" or "required".
    static func holdsBookings(_ text: Bytes) -> Bool {
        isJSON(text) || ([text] + pieces(of: text)).contains { $0.count >= 6 && DateText($0) != nil }
    }
}
