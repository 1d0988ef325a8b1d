import StaySystem

/// Finds the fields of one row of RFC 4180 text, forgiving what people type: any line end, spaces around a quoted
/// field, and quotes inside an unquoted one.
struct CSVScanner {
    struct Field {
        var range: Range<Int>
        var hasDoubledQuotes = false
    }

    private static let quote = UInt8(ascii: "\"")
    private static let lineFeed = UInt8(ascii: "\n")
    private static let carriageReturn = UInt8(ascii: "\r")

    let delimiter: UInt8
    private(set) var fields: [Field] = []
    /// The lines that the last row took.
    private(set) var lineCount = 0

    init(delimiter: UInt8) { self.delimiter = delimiter }

    /// Scans the row that starts `text`, on `line`. Returns its length with its line end, or nil if more is needed.
    mutating func scan(_ text: Bytes, isLast: Bool, line: Int) throws(FormatError) -> Int? {
        fields.removeAll(keepingCapacity: true)
        lineCount = 1
        var offset = 0
        while true {
            guard fields.count < FormatLimits.columns else {
                throw FormatError("the row is past the limit of \(FormatLimits.columns) fields", line: line)
            }
            guard let end = try scanField(text, from: offset, isLast: isLast, line: line) else { return nil }
            if end == text.count { return isLast ? end : nil }
            offset = end + 1
            if text[end] == delimiter { continue }
            if text[end] == Self.lineFeed { return offset }
            if offset == text.count { return isLast ? offset : nil }
            return text[offset] == Self.lineFeed ? offset + 1 : offset
        }
    }

    /// Adds the field at `start` and returns where what ends it is.
    private mutating func scanField(_ text: Bytes, from start: Int, isLast: Bool, line: Int) throws(FormatError) -> Int?
    {
        let opening = skippingSpaces(text, from: start)
        if opening < text.count, text[opening] == Self.quote {
            var closing = opening + 1
            var breaks = 0
            var hasDoubledQuotes = false
            while closing < text.count {
                let byte = text[closing]
                if byte == Self.quote {
                    guard closing + 1 < text.count, text[closing + 1] == Self.quote else { break }
                    hasDoubledQuotes = true
                    closing += 1
                } else if byte == Self.carriageReturn
                    || (byte == Self.lineFeed && text[closing - 1] != Self.carriageReturn)
                {
                    breaks += 1
                }
                closing += 1
            }
            if closing == text.count, !isLast { return nil }
            let end = skippingSpaces(text, from: closing + 1)
            if closing < text.count, end == text.count || endsField(text[end]) {
                fields.append(Field(range: opening + 1..<closing, hasDoubledQuotes: hasDoubledQuotes))
                lineCount += breaks
                return end
            }
            // Text follows the quotes, as in `"Quiet" loft`. That is safe to take as typed only within one line.
            guard closing < text.count, breaks == 0 else {
                throw FormatError(
                    "a double quote is never closed; the file is cut off, or a quote inside a field is not doubled",
                    line: line + lineCount - 1)
            }
        }
        var end = start
        while end < text.count, !endsField(text[end]) { end += 1 }
        fields.append(Field(range: start..<end))
        return end
    }

    private func endsField(_ byte: UInt8) -> Bool {
        byte == delimiter || byte == Self.lineFeed || byte == Self.carriageReturn
    }

    private func skippingSpaces(_ text: Bytes, from start: Int) -> Int {
        var offset = start
        while offset < text.count, text[offset] == UInt8(ascii: " ") { offset += 1 }
        return offset
    }

    /// Turns each doubled quote of the scanned fields into one, in place.
    mutating func unescape(_ text: MutableBytes) {
        for index in fields.indices where fields[index].hasDoubledQuotes {
            let range = fields[index].range
            var from = range.lowerBound
            var to = range.lowerBound
            while from < range.upperBound {
                text[to] = text[from]
                from += text[from] == Self.quote ? 2 : 1
                to += 1
            }
            fields[index] = Field(range: range.lowerBound..<to)
        }
    }
}
