import StaySystem

/// Which delimiter a table uses and where its header is, below any `sep=` line, title or empty rows.
struct CSVLayout {
    static let sampleBytes = 1 << 16
    static let rowsSearched = 50
    /// A row with this many known names is the header, whatever follows.
    static let convincing = 3

    var delimiter = UInt8(ascii: ",")
    var headerOffset = 0
    var headerLine = 1

    /// Takes the row and delimiter that give the most known column names; failing that, the first row of several fields.
    init(sample: Bytes, isKnownColumn: (String) -> Bool) {
        var start = 0
        var firstLine = 1
        var delimiters = Array(",;\t|".utf8)
        let opening = sample.first == UInt8(ascii: "\"") ? 1 : 0
        if sample.count > opening + 4, sample.part(opening..<opening + 4).spells("sep="), sample[opening + 4] < 0x80,
            let lineEnd = sample.firstIndex(where: { $0 == 0x0A || $0 == 0x0D }), lineEnd > opening + 4
        {
            delimiters = [sample[opening + 4]]
            start = lineEnd
            firstLine = 1
        }
        delimiter = delimiters[0]
        headerOffset = start
        headerLine = firstLine

        var best = (known: 0, isTable: 0, earliness: Int.min, width: 0)
        for candidate in delimiters {
            var scanner = CSVScanner(delimiter: candidate)
            var offset = start
            var line = firstLine
            var rows = 0
            while offset < sample.count, rows < Self.rowsSearched, best.known < Self.convincing || line <= headerLine {
                let rest = sample.part(offset..<sample.count)
                guard let length = try? scanner.scan(rest, isLast: true, line: line) else { break }
                let names = scanner.fields.map { rest.part($0.range).trimmed.string }.filter { !$0.isEmpty }
                if !names.isEmpty {
                    let known = Set(names).count(where: isKnownColumn)
                    let score = (known, names.count > 1 ? 1 : 0, -line, names.count)
                    if score > best {
                        best = score
                        delimiter = candidate
                        headerOffset = offset
                        headerLine = line
                    }
                    rows += 1
                }
                offset += length
                line += scanner.lineCount
            }
        }
    }
}
