import StayModel
import StaySystem

/// One `name=value` of a query string, decoded.
struct QueryItem {
    /// Without a trailing `[]`. Bytes that cannot be decoded are shown as they came.
    let name: String
    let parameter: Parameter?
    /// Nil if the name or the value is not valid percent-encoded UTF-8.
    let value: String?
    /// Whether it was written `name[]`, so that commas in its value are text.
    let isWhole: Bool

    var isBlank: Bool { value?.trimmingSpaces.isEmpty == true }

    init(_ parameter: Parameter, value: String) {
        name = parameter.name
        self.parameter = parameter
        self.value = value
        isWhole = true
    }

    init(_ pair: Bytes) {
        let end = pair.nameLength
        let decoded = String(percentEncoded: pair.part(0..<end), plusIsSpace: true)
        let written = decoded ?? pair.part(0..<end).string
        isWhole = written.utf8.last == UInt8(ascii: "]") && written.hasSuffix("[]")
        name = isWhole ? String(written.dropLast(2)) : written
        parameter = name.withBytes(Parameter.init(spelled:))
        let encoded = pair.part(min(end + 1, pair.count)..<pair.count)
        value = decoded == nil ? nil : String(percentEncoded: encoded, plusIsSpace: true)
    }
}

extension ArraySlice<UInt8> {
    /// Lends each piece between separators that is not empty.
    func forEachPiece(between separator: Unicode.Scalar, _ body: (Bytes) throws -> Void) rethrows {
        try withBytes { bytes in try bytes.forEachPiece(between: separator) { if !$0.isEmpty { try body($0) } } }
    }
}

extension Bytes {
    /// Of a `name=value`.
    var nameLength: Int { firstIndex(of: UInt8(ascii: "=")) ?? count }

    /// The one that a `name=value` names.
    var parameter: Parameter? {
        let name = part(0..<nameLength)
        return name.contains(UInt8(ascii: "%")) ? QueryItem(name).parameter : Parameter(spelled: name)
    }

    var trimmingSpaces: Bytes {
        let start = firstIndex { $0 != 0x20 } ?? count
        return part(start..<(lastIndex { $0 != 0x20 } ?? start - 1) + 1)
    }
}

extension String {
    /// Nil for a broken escape or invalid UTF-8.
    init?(percentEncoded encoded: Bytes, plusIsSpace: Bool) {
        // Plain ASCII needs no validating, which is slow.
        guard encoded.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") || $0 >= 0x80 }) else {
            self = encoded.string
            return
        }
        func hexDigit(_ byte: UInt8?) -> UInt8? {
            guard let byte = byte?.lowercased else { return nil }
            return byte.isDigit ? byte - 0x30 : (0x61...0x66).contains(byte) ? byte - 0x57 : nil
        }
        var rest = encoded[...]
        var bytes = [UInt8]()
        bytes.reserveCapacity(encoded.count)
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%") {
                guard let high = hexDigit(rest.popFirst()), let low = hexDigit(rest.popFirst()) else { return nil }
                bytes.append(high << 4 | low)
            } else {
                bytes.append(plusIsSpace && byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
            }
        }
        guard bytes.contains(where: { $0 >= 0x80 }) else {
            self.init(decoding: bytes, as: UTF8.self)
            return
        }
        self.init(validating: bytes, as: UTF8.self)
    }

    var trimmingSpaces: String {
        utf8.first == 0x20 || utf8.last == 0x20 ? withBytes { $0.trimmingSpaces.string } : self
    }

    /// The pieces between commas, trimmed. It goes by bytes: to `String`, a comma and an accent are one character.
    var commaSeparated: [String] {
        var pieces: [String] = []
        withBytes { $0.forEachPiece(between: ",") { pieces.append($0.trimmingSpaces.string) } }
        return pieces
    }
}
