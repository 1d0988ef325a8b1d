import StayModel
import StaySystem

/// A number, a string or a Boolean that `JSONWriter` can write.
@usableFromInline
package protocol JSONValue {
    func append(to buffer: inout ByteBuffer)
}

/// `value` ÷ 10^`fractionDigits`, written exactly and without trailing zeros.
@usableFromInline
package struct FixedPoint: JSONValue, Sendable {
    @usableFromInline package var value: Int
    @usableFromInline package var fractionDigits: Int

    @inlinable
    package init(_ value: Int, fractionDigits: Int) {
        self.value = value
        self.fractionDigits = fractionDigits
    }

    @usableFromInline
    package func append(to buffer: inout ByteBuffer) {
        guard value.magnitude < 10_000_000_000_000_000, fractionDigits < 16 else {
            return WideFixedPoint(Int128(value), fractionDigits: fractionDigits).appendWide(to: &buffer)
        }
        if value < 0 { buffer.append(UInt8(ascii: "-")) }
        buffer.append(decimal: UInt64(value.magnitude), fractionDigits: fractionDigits)
    }
}

extension FixedPoint: CustomStringConvertible {
    @usableFromInline
    package var description: String {
        var buffer = ByteBuffer(capacity: 24)
        append(to: &buffer)
        return buffer.withBytes { String(decoding: $0, as: UTF8.self) }
    }
}

/// As `FixedPoint`, for a value that may not fit in 64 bits.
@usableFromInline
package struct WideFixedPoint: JSONValue, Sendable {
    @usableFromInline let value: Int128
    @usableFromInline let fractionDigits: Int

    @inlinable
    package init(_ value: Int128, fractionDigits: Int) {
        self.value = value
        self.fractionDigits = fractionDigits
    }

    @inlinable
    package func append(to buffer: inout ByteBuffer) {
        guard value != 0 else { return buffer.append(UInt8(ascii: "0")) }
        guard let narrow = Int(exactly: value) else { return appendWide(to: &buffer) }
        FixedPoint(narrow, fractionDigits: fractionDigits).append(to: &buffer)
    }

    @usableFromInline @inline(never)
    func appendWide(to buffer: inout ByteBuffer) {
        if value < 0 { buffer.append(UInt8(ascii: "-")) }
        buffer.append(longDigits: String(value.magnitude), fractionDigits: fractionDigits)
    }
}

extension Int: JSONValue {
    @inlinable
    package func append(to buffer: inout ByteBuffer) {
        guard UInt(bitPattern: self) >= 10 else { return buffer.append(UInt8(truncatingIfNeeded: 0x30 &+ self)) }
        FixedPoint(self, fractionDigits: 0).append(to: &buffer)
    }
}

extension Bool: JSONValue {
    @usableFromInline
    package func append(to buffer: inout ByteBuffer) {
        buffer.append(ascii: self ? "true" : "false")
    }
}

extension String: JSONValue {
    @usableFromInline
    package func append(to buffer: inout ByteBuffer) {
        withBytes { buffer.append(quoting: $0) }
    }
}

extension Amount: JSONValue {
    @usableFromInline
    package func append(to buffer: inout ByteBuffer) {
        guard nanos > 0 else { return Int(whole).append(to: &buffer) }
        buffer.append(contentsOf: Array(description.utf8))
    }
}

extension CalendarDay: JSONValue {
    @usableFromInline
    package func append(to buffer: inout ByteBuffer) {
        let (year, month, day) = components
        let number = UInt64(truncatingIfNeeded: year &* 10_000 &+ month &* 100 &+ day) % 100_000_000
        let digits = ByteBuffer.eightDigits(number)
        // The digits go into the zeros of "0000-00 and -00".
        buffer.append(value: (0x3030_2D30_3030_3022 | (digits & 0xFFFF_FFFF) << 8 | (digits >> 32) << 48).littleEndian)
        buffer.append(value: (0x2230_302D | UInt32(digits >> 48) << 8).littleEndian)
    }
}

extension ListingID: JSONValue {
    @usableFromInline
    package func append(to buffer: inout ByteBuffer) {
        guard case .integer(let value) = self, !isLargeInteger else { return description.append(to: &buffer) }
        Int(value).append(to: &buffer)
    }
}

extension JSONWriter {
    /// For a catalog or a record, where even a large integer stays one.
    package mutating func field(storedID id: ListingID) {
        if case .integer(let value) = id { field("id", Int(value)) } else { field("id", id) }
    }
}

extension ByteBuffer {
    fileprivate mutating func append(longDigits: String, fractionDigits: Int) {
        let digits = String(repeating: "0", count: max(0, fractionDigits + 1 - longDigits.count)) + longDigits
        var fraction = digits.suffix(fractionDigits)
        while fraction.last == "0" { fraction.removeLast() }
        append(contentsOf: Array((digits.dropLast(fractionDigits) + (fraction.isEmpty ? "" : "." + fraction)).utf8))
    }

    /// Writes valid UTF-8 as a JSON string. The only escapes are `\"`, `\\` and `\u00XX`.
    package mutating func append(quoting text: Bytes) {
        append(UInt8(ascii: "\""))
        var start = 0
        while true {
            let end = text.place(from: start) {
                $0.flags(below: 0x20) | $0.flags("\"") | $0.flags("\\") | $0.flags("\u{7F}")
            }
            append(contentsOf: text.part(start..<end))
            guard end < text.count else { return append(UInt8(ascii: "\"")) }
            append(escaping: text[end])
            start = end &+ 1
        }
    }

    @inline(never)
    private mutating func append(escaping byte: UInt8) {
        append(UInt8(ascii: "\\"))
        guard byte != 0x22, byte != 0x5C else { return append(byte) }
        append(ascii: byte < 0x10 ? "u000" : "u00")
        append(contentsOf: Array(String(byte, radix: 16).utf8))
    }
}
