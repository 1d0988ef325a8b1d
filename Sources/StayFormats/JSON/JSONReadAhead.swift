import StaySystem

/// As `JSONRecordReader`, but it cuts out and parses records on another thread while the caller takes earlier ones.
package struct JSONReadAhead {
    private final class Batch {
        private static let mostRecords = 128
        private static let enoughBytes = 128 << 10

        var records: [(record: Result<Value, JSONFault>, line: Int)] = []
        /// One for each record, since a value lasts only until its parser is used again.
        private var parsers: [(parser: JSONParser, longestText: Int)] = []
        private var byteCount = 0

        var isFull: Bool { records.count == Self.mostRecords || byteCount >= Self.enoughBytes }

        func parser(for text: Bytes) -> JSONParser {
            if parsers.count == records.count { parsers.append((JSONParser(), 0)) }
            parsers[records.count].longestText = max(parsers[records.count].longestText, text.count)
            byteCount += text.count
            return parsers[records.count].parser
        }

        func empty() {
            records.removeAll(keepingCapacity: true)
            byteCount = 0
            // A parser keeps the memory of its longest text.
            if parsers.reduce(0, { $0 + $1.longestText }) > 8 * Self.enoughBytes { parsers = [] }
        }
    }

    private let source: any ByteSource

    package init(_ source: any ByteSource) { self.source = source }

    package func read(_ shape: JSONOutline.Shape, path: [String], _ visit: JSONRecordReader.Visitor) throws {
        try ReadAhead.run(make: Batch.init) { last, pass in
            var batch = last
            defer { last = batch }
            try JSONRecordReader(source) { batch.parser(for: $0) }.read(shape, path: path) { record, line in
                batch.records.append((record, line))
                if batch.isFull { batch = try pass(batch) }
            }
        } take: { batch in
            for (record, line) in batch.records { try visit(record, line) }
            batch.empty()
        }
    }
}
