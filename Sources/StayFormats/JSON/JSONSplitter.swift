import StaySystem

/// Steps through the outer structure of a JSON stream of any size, cutting out one value at a time for the parser.
/// It checks the punctuation between those values; what is inside them is the parser's to check.
final class JSONSplitter {
    private let window: ByteWindow
    private let keys = JSONParser()
    /// The line that the next byte is on, from 1.
    private(set) var line = 1

    init(_ source: any ByteSource) { window = ByteWindow(source) }

    /// Skips white space and returns the next byte, or nil at the end.
    func peek() throws(FormatError) -> UInt8? {
        repeat {
            let bytes = window.bytes
            var offset = 0
            // RFC 7464 puts 0x1E before each record.
            while offset < bytes.count, bytes[offset].isSpace || bytes[offset] == 0x1E {
                if bytes[offset] == 0x0A { line += 1 }
                offset += 1
            }
            window.consume(offset)
            if offset < bytes.count { return bytes[offset] }
        } while try window.extend()
        return nil
    }

    func isAt(_ character: Unicode.Scalar) throws(FormatError) -> Bool { try peek() == UInt8(ascii: character) }

    /// Consumes `character` if it is next.
    func skip(_ character: Unicode.Scalar) throws(FormatError) -> Bool {
        guard try isAt(character) else { return false }
        window.consume(1)
        return true
    }

    /// Calls `body` at each element of the array that is next. `body` must consume the element.
    func forEachElement(_ body: () throws -> Void) throws { try forEachItem(between: "[", and: "]", body) }

    /// Calls `body` with each key of the object that is next. `body` must consume the value.
    func forEachMember(_ body: (String) throws -> Void) throws {
        try forEachItem(between: "{", and: "}") {
            guard try isAt("\""), let key = try? keys.parse(nextValue()).text.string else {
                throw try unexpected("a name in double quotes")
            }
            guard try skip(":") else { throw try unexpected("a colon") }
            try body(key)
        }
    }

    private func forEachItem(between open: Unicode.Scalar, and close: Unicode.Scalar, _ body: () throws -> Void) throws
    {
        guard try skip(open) else { throw try unexpected("\(open)") }
        if try skip(close) { return }
        repeat { try body() } while try skip(",")
        guard try skip(close) else { throw try unexpected("a comma or \(close)") }
    }

    /// The text of the next value. It lasts until the next call of any method.
    func nextValue() throws(FormatError) -> Bytes {
        guard let first = try peek(), !Self.endsScalar(first) else { throw try unexpected("a value") }
        let isEnclosed = first == UInt8(ascii: "\"") || Self.depthChange(first) > 0
        return try take { text, isLast throws(FormatError) in
            if isEnclosed { return try enclosedLength(in: text) }
            return text.firstIndex(where: Self.endsScalar) ?? (isLast ? text.count : nil)
        }
    }

    /// The rest of the line, without its end. It lasts until the next call of any method.
    func nextLine() throws(FormatError) -> Bytes {
        try take { text, isLast in text.firstIndex { $0 == 0x0A || $0 == 0x0D } ?? (isLast ? text.count : nil) }
    }

    /// Passes the rest of the line without holding it, and returns its last byte that is no space. Nil if it has none,
    /// or is too long for a record.
    func skipLine() throws(FormatError) -> UInt8? {
        var last: UInt8?
        var length = 0
        repeat {
            let text = window.bytes
            let end = text.firstIndex { $0 == 0x0A || $0 == 0x0D }
            last = text.part(0..<(end ?? text.count)).trimmed.last ?? last
            length += end ?? text.count
            window.consume(end ?? text.count)
            guard length <= FormatLimits.recordBytes else { return nil }
            if end != nil { break }
        } while try window.extend()
        return last
    }

    private func take(_ measure: (Bytes, _ isLast: Bool) throws(FormatError) -> Int?) throws(FormatError) -> Bytes {
        let firstLine = line
        while true {
            let text = window.bytes
            let length = try measure(text, window.isLast)
            guard length ?? text.count <= FormatLimits.recordBytes else {
                throw FormatError(
                    "a record is past the limit of \(FormatLimits.recordBytes >> 20) MiB", line: firstLine)
            }
            if let length {
                window.consume(length)
                return text.part(0..<length)
            }
            guard !window.isLast else {
                throw FormatError("the JSON is cut off, or a bracket or double quote is never closed", line: line)
            }
            try window.extend()
        }
    }

    /// Finds where the string, array or object that starts `text` closes. Every byte of a file passes through here.
    private func enclosedLength(in text: Bytes) throws(FormatError) -> Int? {
        var offset = 0
        var depth = 0
        var lines = 0
        var quotes = 0
        func requireShallow() throws(FormatError) {
            guard depth > FormatLimits.nesting else { return }
            throw FormatError(JSONFault(kind: .nesting).description, line: line)
        }
        while text[0] != UInt8(ascii: "\""), offset &+ JSONBlock.length <= text.count {
            let block = JSONBlock(text, at: offset, isInString: quotes & 1 == 1)
            var brackets = block.opening | block.closing
            // Most blocks can neither end the value nor go too deep.
            if block.closing.nonzeroBitCount < depth, depth &+ block.opening.nonzeroBitCount <= FormatLimits.nesting {
                depth &+= block.opening.nonzeroBitCount &- block.closing.nonzeroBitCount
                brackets = 0
            }
            while brackets != 0 {
                let bracket = brackets & (0 &- brackets)
                brackets ^= bracket
                depth &+= block.opening & bracket != 0 ? 1 : -1
                try requireShallow()
                guard depth == 0 else { continue }
                line += lines + (block.lineEnds & (bracket &- 1)).nonzeroBitCount
                return offset + bracket.trailingZeroBitCount + 1
            }
            quotes &+= block.quotes.nonzeroBitCount
            lines &+= block.lineEnds.nonzeroBitCount
            offset &+= JSONBlock.length &+ (block.escapesNext ? 1 : 0)
        }
        while offset < text.count {
            let byte = text[offset]
            offset &+= byte == UInt8(ascii: "\\") ? 2 : 1
            quotes &+= byte == UInt8(ascii: "\"") ? 1 : 0
            lines &+= byte == 0x0A ? 1 : 0
            depth &+= Self.depthChange(byte) &* (~quotes & 1)
            try requireShallow()
            if depth | quotes & 1 == 0 {
                line += lines
                return offset
            }
        }
        return nil
    }

    /// Square and curly brackets differ in one bit.
    private static func depthChange(_ byte: UInt8) -> Int {
        (byte | 0x20 == UInt8(ascii: "{") ? 1 : 0) &- (byte | 0x20 == UInt8(ascii: "}") ? 1 : 0)
    }

    private static func endsScalar(_ byte: UInt8) -> Bool {
        byte == UInt8(ascii: ",") || byte.isSpace || depthChange(byte) < 0
    }

    func unexpected(_ expected: String) throws(FormatError) -> FormatError {
        guard let found = try peek() else { return FormatError("the JSON is cut off", line: line) }
        let shown = (0x21...0x7E).contains(found) ? ", not \(Unicode.Scalar(found))" : ""
        return FormatError("not valid JSON: expected \(expected)\(shown)", line: line)
    }
}
