import StaySupport
import StaySystem

/// Streams the records of a JSON file of any size, holding one at a time.
package struct JSONRecordReader {
    /// Gets each record with the line that it starts on. A record that is wrong without putting the others in doubt
    /// comes as a failure; any other fault ends the reading.
    package typealias Visitor = (Result<Value, JSONFault>, _ line: Int) throws -> Void

    private let splitter: JSONSplitter
    private let parser: (_ text: Bytes) -> JSONParser

    package init(_ source: any ByteSource) { self.init(source) { [only = JSONParser()] _ in only } }

    /// - Parameter parser: Gives the one to use for the next record.
    init(_ source: any ByteSource, parser: @escaping (_ text: Bytes) -> JSONParser) {
        splitter = JSONSplitter(source)
        self.parser = parser
    }

    /// Reads the array at `path` of an object. With no path, the file is the array or the series of records.
    package func read(_ shape: JSONOutline.Shape, path: [String] = [], _ visit: Visitor) throws {
        if shape == .lines {
            while try splitter.peek() != nil { try readLine(visit) }
        } else if shape == .array || !path.isEmpty {
            try readArray(at: path[...], visit)
            guard try splitter.peek() == nil else { throw try splitter.unexpected("the end of the file") }
        } else {
            while try splitter.peek() != nil { try readRecord(visit) }
        }
    }

    private func readArray(at path: ArraySlice<String>, _ visit: Visitor) throws {
        guard let name = path.first else {
            guard try splitter.isAt("{") else { return try splitter.forEachElement { try readRecord(visit) } }
            return try splitter.forEachMember { try readRecord(id: $0, visit) }
        }
        try splitter.forEachMember { $0 == name ? try readArray(at: path.dropFirst(), visit) : try skipValue(depth: 0) }
    }

    /// Skips piece by piece, since what stands beside the records may be as large as they are.
    private func skipValue(depth: Int) throws {
        if try splitter.isAt("[") {
            try splitter.forEachElement { _ = try splitter.nextValue() }
        } else if depth < 2, try splitter.isAt("{") {
            try splitter.forEachMember { _ in try skipValue(depth: depth + 1) }
        } else {
            _ = try splitter.nextValue()
        }
    }

    /// - Parameter id: It comes in Elasticsearch's envelope, which gives it to a record that has none of its own.
    private func readRecord(id: String? = nil, _ visit: Visitor) throws {
        _ = try splitter.peek()
        let line = splitter.line
        let text = try splitter.nextValue()
        let record =
            id.map { id in
                let key = JSONWriter.bytes { $0.value(id) }
                return (Array(#"{"_id":"#.utf8) + key + #","_source":"#.utf8 + text + "}".utf8).withBytes(parse)
            } ?? parse(text)
        if case .failure(let fault) = record, !fault.isInsideString {
            throw FormatError("the record that starts here is \(fault)", line: line)
        }
        try visit(record, line)
    }

    private func readLine(_ visit: Visitor) throws {
        let line = splitter.line
        var text = try splitter.nextLine().trimmed
        let isClosed = text.last == UInt8(ascii: "}")
        if text.last == UInt8(ascii: ",") { text = text.part(0..<text.count - 1) }
        let record = parse(text)
        if case .failure(let fault) = record {
            if fault.isPastLimit { throw FormatError(fault.description, line: line) }
            // A last line that is unfinished, with no line end, is what a half-written file looks like.
            if try splitter.peek() == nil, splitter.line == line, !(isClosed && fault.isInsideString) {
                throw FormatError("the last line is cut off, or is \(fault)", line: line)
            }
        }
        try visit(record, line)
    }

    private func parse(_ text: Bytes) -> Result<Value, JSONFault> {
        do { return .success(try parser(text).parse(text)) } catch { return .failure(error) }
    }
}
