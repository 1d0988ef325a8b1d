import StaySystem

/// Gathers a text that may be split into runs of different fonts.
struct RichText {
    private var bytes: [UInt8] = []
    private var isInText = false
    /// Japanese text carries its pronunciation, which is not shown in the cell.
    private var isInPronunciation = false

    mutating func start(_ name: Bytes) {
        if name.is("t") { isInText = !isInPronunciation } else if name.is("rPh") { isInPronunciation = true }
    }

    mutating func end(_ name: Bytes) {
        isInText = false
        if name.is("rPh") { isInPronunciation = false }
    }

    mutating func add(_ piece: Bytes) {
        if isInText { bytes += piece.array }
    }

    /// Returns the text, and starts another.
    mutating func take() -> [UInt8] {
        defer { bytes = [] }
        return Self.unescaped(bytes)
    }

    /// Characters that XML cannot hold are written as UTF-16, such as `_x000D_`.
    static func unescaped(_ text: [UInt8]) -> [UInt8] {
        guard text.contains(UInt8(ascii: "_")) else { return text }
        var plain: [UInt8] = []
        var offset = 0
        while offset < text.count {
            var units: [UInt16] = []
            while let unit = escapedUnit(in: text, at: offset) {
                units.append(unit)
                offset += 7
            }
            if units.isEmpty {
                plain.append(text[offset])
                offset += 1
            } else {
                plain += String(decoding: units, as: UTF16.self).utf8
            }
        }
        return plain
    }

    private static func escapedUnit(in text: [UInt8], at offset: Int) -> UInt16? {
        guard offset + 7 <= text.count, text[offset] == UInt8(ascii: "_"), text[offset + 1] == UInt8(ascii: "x"),
            text[offset + 6] == UInt8(ascii: "_"), text[offset + 2].isDigit || text[offset + 2].isLetter
        else { return nil }
        return UInt16(String(decoding: text[offset + 2..<offset + 6], as: UTF8.self), radix: 16)
    }
}

/// Reads the table of texts that cells refer to by number.
final class SharedStrings: XMLHandler {
    /// What each text takes beyond its own bytes.
    private static let overhead = 64

    private var strings: [[UInt8]] = []
    private var current = RichText()
    private var byteCount = 0

    static func read(_ source: any ByteSource) throws(FormatError) -> [[UInt8]] {
        let table = SharedStrings()
        try XMLReader(source, record: "si", handler: table).readAll()
        return table.strings
    }

    func start(_ name: Bytes, _: XMLAttributes) { current.start(name) }

    func text(_ piece: Bytes) { current.add(piece) }

    func end(_ name: Bytes) throws(FormatError) {
        current.end(name)
        guard name.is("si") else { return }
        let text = current.take()
        byteCount += text.count + Self.overhead
        guard byteCount <= FormatLimits.sharedStringBytes else {
            throw FormatError("its texts are past the limit of \(FormatLimits.sharedStringBytes >> 20) MiB")
        }
        strings.append(text)
    }
}
