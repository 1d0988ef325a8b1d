import StaySystem

/// As `JSONRecordReader`, but it cuts out and parses records on another thread while the caller takes earlier ones.
package final class JSONReadAhead: @unchecked Sendable {
    /// It belongs to whichever thread has taken it from a channel.
    private final class Batch: @unchecked Sendable {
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

    private struct Unwanted: Error {}

    private static let batchCount = 4

    /// These two belong to the thread until that has been joined.
    private let source: any ByteSource
    private var failure: (any Error)?
    private let emptied, filled: Channel<Batch>

    package init(_ source: any ByteSource) throws {
        self.source = source
        emptied = try Channel(capacity: Self.batchCount)
        filled = try Channel(capacity: Self.batchCount)
    }

    /// Call it once.
    package func read(_ shape: JSONOutline.Shape, path: [String], _ visit: JSONRecordReader.Visitor) throws {
        guard let thread = try? BackgroundThread(name: "parse", { self.fillBatches(shape, path: path) }) else {
            return try JSONRecordReader(source).read(shape, path: path, visit)
        }
        do {
            defer {
                emptied.close()
                thread.join()
            }
            for _ in 1..<Self.batchCount { emptied.send(Batch()) }
            while let batch = filled.receive() {
                for (record, line) in batch.records { try visit(record, line) }
                batch.empty()
                emptied.send(batch)
            }
        }
        if let failure { throw failure }
    }

    private func fillBatches(_ shape: JSONOutline.Shape, path: [String]) {
        defer { filled.close() }
        var batch = Batch()
        do {
            try JSONRecordReader(source) { batch.parser(for: $0) }.read(shape, path: path) { record, line in
                batch.records.append((record, line))
                guard batch.isFull else { return }
                filled.send(batch)
                guard let next = emptied.receive() else { throw Unwanted() }
                batch = next
            }
        } catch is Unwanted {
            return
        } catch {
            failure = error
        }
        filled.send(batch)
    }
}
