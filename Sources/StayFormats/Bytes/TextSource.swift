import StaySystem

/// A text file as valid UTF-8 with no byte-order mark, however it was compressed and encoded.
package final class TextSource: ByteSource {
    /// More Windows-1252 characters in a row than this is another script in another code page, such as Cyrillic.
    private static let longestLegacyRun = 4

    /// Accented vowels in Mac Roman. In Windows-1252 they are capitals and signs that never follow a small letter.
    private static let macRomanVowels: [UInt8] = [0x87, 0x88, 0x89, 0x8A, 0x8C, 0x8E, 0x9F]

    private let input: ByteWindow
    private let gzip: InflatingSource?
    private let encoding: TextEncoding
    private var decoded: [UInt8] = []
    private var decodedStart = 0
    private var unchangedCount = 0
    private var legacyRun = 0
    private var consumedCount = 0
    private var lastConsumed: UInt8 = 0

    /// The first character that was not UTF-8 and was taken for Windows-1252, which is a guess worth reporting.
    package private(set) var firstWindows1252Character: Character?

    package convenience init(path: String) throws(FormatError) {
        try self.init(try InputFile(path: path))
    }

    package init(_ store: some ByteStore) throws(FormatError) {
        let stored = ByteWindow(store.makeSource())
        try stored.require(2)
        let isGzip = stored.bytes.starts(with: InflatingSource.gzipSignature)
        gzip = isGzip ? try InflatingSource(stored, container: .gzip) : nil
        input = gzip.map(ByteWindow.init) ?? stored
        try input.require(512)
        encoding = TextEncoding(start: input.bytes)
        if encoding == .eightBit, let cause = BinaryFormat.refusal(of: input.bytes) { throw FormatError(cause) }
        while case ("\u{FEFF}", let length)? = encoding.firstScalar(of: input.bytes) { consume(length) }
    }

    /// How far into the stored bytes reading has got, to show progress against `InputFile.size`.
    package var storedBytesRead: Int { gzip?.compressedCount ?? consumedCount }

    package func read(into buffer: MutableBytes) throws(FormatError) -> Int {
        if unchangedCount == 0, decodedStart == decoded.count {
            try input.require(8)
            unchangedCount = encoding.unchangedCount(of: input.bytes)
            if unchangedCount == 0 { try decodeWindow() } else { legacyRun = 0 }
        }
        if unchangedCount > 0 {
            let count = buffer.fill(from: input.bytes.part(0..<unchangedCount))
            unchangedCount -= count
            consume(count)
            return count
        }
        let count = decoded.withBytes { buffer.fill(from: $0.part(decodedStart..<$0.count)) }
        decodedStart += count
        return count
    }

    private func consume(_ count: Int) {
        if count > 0 { lastConsumed = input.bytes[count - 1] }
        input.consume(count)
        consumedCount += count
    }

    /// Decodes the window a character at a time, up to where one might be cut in two.
    private func decodeWindow() throws(FormatError) {
        decoded.removeAll(keepingCapacity: true)
        decodedStart = 0
        let bytes = input.bytes
        var offset = 0
        while offset < bytes.count - (input.isLast ? 0 : 3) {
            if let (scalar, length) = encoding.firstScalar(of: bytes.part(offset..<bytes.count)) {
                UTF8.encode(scalar) { decoded.append($0) }
                offset += length
                legacyRun = 0
            } else {
                UTF8.encode(try legacyScalar(bytes[offset], at: consumedCount + offset)) { decoded.append($0) }
                offset += 1
            }
        }
        consume(offset)
    }

    private func legacyScalar(_ byte: UInt8, at offset: Int) throws(FormatError) -> Unicode.Scalar {
        guard encoding == .eightBit else { throw FormatError("the UTF-16 or UTF-32 text is damaged at byte \(offset)") }
        let scalar = TextEncoding.windows1252(byte)
        // Repeats do not count, because stars, dashes and dots come in rows.
        if scalar.map({ decoded.suffix($0.utf8.count).elementsEqual($0.utf8) }) != true { legacyRun += 1 }
        let isMacRoman = Self.macRomanVowels.contains(byte) && (0x61...0x7A).contains(decoded.last ?? lastConsumed)
        guard let scalar, legacyRun <= Self.longestLegacyRun, !isMacRoman else {
            throw FormatError("the encoding at byte \(offset) is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
        }
        if firstWindows1252Character == nil { firstWindows1252Character = Character(scalar) }
        return scalar
    }
}
