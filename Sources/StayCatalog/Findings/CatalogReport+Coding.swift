import StayModel
import StaySystem

/// What a server needs of a report, as bytes that only the same build reads back.
extension CatalogReport {
    package func write(to buffer: inout ByteBuffer) {
        buffer.append(optional: lineFormat) { $0.append(number: $1.rawValue) }
        buffer.append(optionalNumber: nextChange)
        for count in [listingCount, skippedRows, problemCount] { buffer.append(number: count) }
        buffer.append(strings: notices)
        buffer.append(list: problems) { $1.write(to: &$0) }
        buffer.append(list: questions) { $1.write(to: &$0) }
        buffer.append(list: lost.skippedRows) { buffer, skipped in
            buffer.append(id: skipped.key)
            buffer.append(number: skipped.value)
        }
        buffer.append(list: lost.unbookable) { $0.append(id: $1) }
        buffer.append(list: feeds) { buffer, feed in
            buffer.append(string: feed.path)
            buffer.append(id: feed.id)
            buffer.append(optional: feed.modificationTime) { $0.append(number: $1) }
            for number in [feed.stayCount, feed.isBroken ? 1 : 0] { buffer.append(number: number) }
        }
    }

    package init(from reader: inout ByteReader) {
        self.init()
        lineFormat = reader.optional { $0.number() }.flatMap(LineFormat.init)
        nextChange = reader.optionalNumber()
        (listingCount, skippedRows, problemCount) = (reader.number(), reader.number(), reader.number())
        notices = reader.strings()
        problems = reader.list(CatalogProblem.init)
        questions = reader.list(OpenQuestion.init)
        lost.skippedRows = Dictionary(reader.list { ($0.id(), $0.number()) }, uniquingKeysWith: +)
        lost.unbookable = Set(reader.list { $0.id() })
        feeds = reader.list {
            FeedStatus(
                path: $0.string(), id: $0.id(), modificationTime: $0.optional { $0.number() }, stayCount: $0.number(),
                isBroken: $0.number() == 1)
        }
    }
}

extension CatalogProblem {
    fileprivate func write(to buffer: inout ByteBuffer) {
        buffer.append(optional: source) { $0.append(string: $1) }
        for number in [row, line] { buffer.append(optionalNumber: number) }
        buffer.append(optional: id) { $0.append(id: $1) }
        buffer.append(optional: field) { $0.append(string: $1) }
        for text in [detail, outcome.rawValue] { buffer.append(string: text) }
    }

    fileprivate init(from reader: inout ByteReader) {
        self.init(
            source: reader.optional { $0.string() }, row: reader.optionalNumber(), line: reader.optionalNumber(),
            id: reader.optional { $0.id() }, field: reader.optional { $0.string() }, detail: reader.string(),
            outcome: Outcome(rawValue: reader.string()) ?? .skipped)
    }
}

extension OpenQuestion {
    fileprivate func write(to buffer: inout ByteBuffer) {
        for text in [subject, cause] { buffer.append(string: text) }
        buffer.append(list: answers) { buffer, answer in
            for text in [answer.meaning, answer.line] { buffer.append(string: text) }
        }
        buffer.append(optional: narrowEffect) { $0.append(string: $1) }
        buffer.append(number: listingCount)
    }

    fileprivate init(from reader: inout ByteReader) {
        self.init(
            subject: reader.string(), cause: reader.string(),
            answers: reader.list { Answer(meaning: $0.string(), line: $0.string()) },
            narrowEffect: reader.optional { $0.string() }, listingCount: reader.number())
    }
}

extension ByteBuffer {
    package mutating func append(id: ListingID) {
        if case .integer = id { append(number: 1) } else { append(number: 0) }
        append(string: id.description)
    }
}

extension ByteReader {
    package mutating func id() -> ListingID { number() == 1 ? .integer(Int64(string()) ?? 0) : .string(string()) }
}
