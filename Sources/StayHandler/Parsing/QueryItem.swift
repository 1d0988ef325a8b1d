import StaySystem

/// One `name=value` of a query string, decoded.
struct QueryItem {
    /// Without a trailing `[]`. Bytes that cannot be decoded are shown as they came.
    let name: String
    /// Nil if the name or the value is not valid percent-encoded UTF-8.
    let value: String?
    /// Whether it was written `name[]`, so that commas in its value are text.
    let isWhole: Bool

    init(_ pair: ArraySlice<UInt8>) {
        let encodedName = pair.prefix { $0 != UInt8(ascii: "=") }
        let decoded = String(percentEncoded: encodedName, plusIsSpace: true)
        let written = decoded ?? String(decoding: encodedName, as: UTF8.self)
        isWhole = written.utf8.last == UInt8(ascii: "]") && written.hasSuffix("[]")
        name = isWhole ? String(written.dropLast(2)) : written
        value = decoded == nil ? nil : String(percentEncoded: pair.dropFirst(encodedName.count + 1), plusIsSpace: true)
    }
}

extension String {
    /// Nil for a broken escape or invalid UTF-8.
    init?(percentEncoded encoded: ArraySlice<UInt8>, plusIsSpace: Bool) {
        // Plain ASCII needs no validating, which is slow.
        guard encoded.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") || $0 >= 0x80 }) else {
            self.init(decoding: encoded, as: UTF8.self)
            return
        }
        func hexDigit(_ byte: UInt8?) -> UInt8? {
            byte.flatMap { $0 < 0x80 ? Character(Unicode.Scalar($0)).hexDigitValue : nil }.map(UInt8.init)
        }
        var rest = encoded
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
        self.init(validating: bytes, as: UTF8.self)
    }

    var trimmingSpaces: String {
        guard utf8.first == 0x20 || utf8.last == 0x20 else { return self }
        var bytes = utf8.drop { $0 == 0x20 }
        while bytes.last == 0x20 { bytes = bytes.dropLast() }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// The pieces between commas, trimmed. It goes by bytes: to `String`, a comma and an accent are one character.
    var commaSeparated: [String] {
        withBytes { bytes in
            bytes.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false).map {
                Bytes(rebasing: $0).string.trimmingSpaces
            }
        }
    }
}
