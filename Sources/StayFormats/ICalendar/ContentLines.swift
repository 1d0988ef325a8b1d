import StaySystem

/// The lines of an iCalendar file (RFC 5545), unfolded and split into name, parameters and value.
struct ContentLines {
    struct Line {
        /// In upper case, as the parameters' names are.
        var name: String
        var parameters: [String: String] = [:]
        var value: String
        var number: Int
    }

    private let text: [UInt8]
    private var offset = 0
    private var number = 1

    init(_ source: any ByteSource) throws(FormatError) {
        let window = ByteWindow(source)
        try window.require(FormatLimits.recordBytes + 1)
        guard window.bytes.count <= FormatLimits.recordBytes else {
            throw FormatError("it is past the limit of \(FormatLimits.recordBytes >> 20) MiB for a calendar")
        }
        text = Array(window.bytes)
    }

    /// The next line that has a colon. Some exporters break descriptions over lines without folding them.
    mutating func next() -> Line? {
        while offset < text.count {
            let first = number
            if let line = Self.split(unfold(), number: first) { return line }
        }
        return nil
    }

    private mutating func unfold() -> [UInt8] {
        var line: [UInt8] = []
        while true {
            let end = text[offset...].firstIndex { $0 == 0x0A || $0 == 0x0D } ?? text.count
            line += text[offset..<end]
            offset = text[end...].firstIndex { $0 != 0x0A && $0 != 0x0D } ?? text.count
            number += max(1, text[end..<offset].count { $0 == 0x0A })
            guard offset < text.count, text[offset] == 0x20 || text[offset] == 0x09 else { return line }
            offset += 1
        }
    }

    private static func split(_ bytes: [UInt8], number: Int) -> Line? {
        func string(_ range: Range<Int>) -> String { bytes.withBytes { $0.part(range).trimmed.string } }
        var parts = [String]()
        var start = 0
        var isQuoted = false
        for (index, byte) in bytes.enumerated() {
            if byte == UInt8(ascii: "\"") { isQuoted.toggle() }
            guard !isQuoted, byte == UInt8(ascii: ";") || byte == UInt8(ascii: ":") else { continue }
            if parts.count < 32 { parts.append(string(start..<index)) }
            start = index + 1
            guard byte == UInt8(ascii: ":") else { continue }
            var line = Line(name: parts[0].uppercased(), value: string(start..<bytes.count), number: number)
            for pair in parts.dropFirst().map({ $0.split(separator: "=", maxSplits: 1) }) where pair.count == 2 {
                line.parameters[pair[0].uppercased()] = pair[1].filter { $0 != "\"" }
            }
            return line
        }
        return nil
    }
}
