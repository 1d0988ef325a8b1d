import StaySystem

/// Takes the parts of a document in order. Names have no prefix, and all bytes last only for the call.
protocol XMLHandler: AnyObject {
    func start(_ name: Bytes, _ attributes: XMLAttributes) throws(FormatError)
    func end(_ name: Bytes) throws(FormatError)
    /// One text may come in several pieces.
    func text(_ piece: Bytes)
}

/// Streams a document to a handler, within the limits on nesting and on the size of a record.
final class XMLReader {
    private static let leastChunk = 1 << 14

    private let source: any ByteSource
    private let meter: Meter
    private let expat: Expat
    private var chunk = Allocation(byteCount: leastChunk)

    /// - Parameter record: The element that may repeat without limit. Without one, the document is one record.
    init(_ source: any ByteSource, record: StaticString?, handler: any XMLHandler) throws(FormatError) {
        self.source = source
        meter = Meter(handler, record: record)
        expat = try Expat(handler: meter)
    }

    /// Calls `visit` for each element of a small document.
    static func forEachElement(
        in source: any ByteSource, record: StaticString? = nil, _ visit: @escaping (Bytes, XMLAttributes) -> Void
    )
        throws(FormatError)
    {
        try XMLReader(source, record: record, handler: Visitor(visit)).readAll()
    }

    func readAll() throws(FormatError) {
        while try advance() {}
    }

    /// Parses some more, and returns false at the end.
    func advance() throws(FormatError) -> Bool {
        // expat scans an unfinished tag again with each chunk, so a long one takes linear time only if chunks grow.
        let wanted = min(max(Self.leastChunk, meter.recordBytes / 2), FormatLimits.recordBytes + 1 - meter.recordBytes)
        if chunk.bytes.count < wanted { chunk = Allocation(byteCount: wanted) }
        var count = 0
        while count < wanted, case let added = try source.read(into: chunk.bytes.part(count..<wanted)), added > 0 {
            count += added
        }
        meter.recordBytes += count
        try expat.feed(chunk.bytes.readOnly.part(0..<count))
        guard meter.recordBytes <= FormatLimits.recordBytes else {
            throw FormatError("a row or another part is past the limit of \(FormatLimits.recordBytes >> 20) MiB")
        }
        return count > 0
    }

    /// Reads to the end without parsing, so that the source can verify its checksum.
    func skipRest() throws(FormatError) {
        while try source.read(into: chunk.bytes) > 0 {}
    }
}

extension Bytes {
    func `is`(_ name: StaticString) -> Bool { count == name.utf8CodeUnitCount && equals(Bytes(literal: name)) }

    /// Whether this is an XML boolean that is true.
    var isTrue: Bool { self.is("1") || self.is("true") }

    /// The value of up to nine digits.
    var smallNumber: Int? {
        guard count > 0, count <= 9 else { return nil }
        var number = 0
        for index in 0..<count {
            guard self[index].isDigit else { return nil }
            number = number * 10 + Int(self[index] - 0x30)
        }
        return number
    }
}

private final class Meter: XMLHandler {
    var recordBytes = 0
    private let handler: any XMLHandler
    private let record: StaticString?
    private var depth = 0

    init(_ handler: any XMLHandler, record: StaticString?) {
        self.handler = handler
        self.record = record
    }

    func start(_ name: Bytes, _ attributes: XMLAttributes) throws(FormatError) {
        depth += 1
        guard depth <= FormatLimits.nesting else {
            throw FormatError("its XML is nested past the limit of \(FormatLimits.nesting) levels")
        }
        try handler.start(name, attributes)
    }

    func end(_ name: Bytes) throws(FormatError) {
        depth -= 1
        if let record, name.is(record) { recordBytes = 0 }
        try handler.end(name)
    }

    func text(_ piece: Bytes) { handler.text(piece) }
}

private final class Visitor: XMLHandler {
    private let visit: (Bytes, XMLAttributes) -> Void

    init(_ visit: @escaping (Bytes, XMLAttributes) -> Void) { self.visit = visit }

    func start(_ name: Bytes, _ attributes: XMLAttributes) { visit(name, attributes) }
    func end(_: Bytes) {}
    func text(_: Bytes) {}
}
