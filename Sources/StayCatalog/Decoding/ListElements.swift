import StayFormats
import StaySystem

/// Gives the elements of a list as records, in whichever shape it is kept: an array, an object by id or by day, a single
/// record, or a text of JSON or of dates. A bare day is `date`, and two of them are `startDate` and `endDate`.
final class ListElements {
    private let parser = JSONParser()
    private let builder = RecordBuilder()

    /// Returns false if it is no list. An element that cannot be a record comes as it is.
    @discardableResult @inline(__always)
    func forEach<Failure>(in written: Value, _ body: (Value, _ index: Int) throws(Failure) -> Void) throws(Failure)
        -> Bool
    {
        let list = written.parsed(by: parser)
        guard list.kind == .array else { return try forEach(inOther: list, body) }
        var index = 0
        for element in list.children {
            try body(element.kind == .object ? element : record(of: element), index)
            index += 1
        }
        return true
    }

    private func forEach<Failure>(inOther list: Value, _ body: (Value, Int) throws(Failure) -> Void) throws(Failure)
        -> Bool
    {
        if list.kind == .string, !Self.isJSON(list.text.trimmed) {
            let text = list.text.trimmed
            var (pieces, index) = ((DateText(text) == nil ? Self.pieces(of: text) : [text])[...], 0)
            while let piece = pieces.popFirst() {
                builder.begin()
                if pieces.count > 1, let next = pieces.first, ["to", "-", "–"].contains(next.string) {
                    builder.add(Bytes(literal: "startDate"), .string, piece)
                    builder.add(Bytes(literal: "endDate"), .string, pieces[pieces.startIndex + 1])
                    pieces.removeFirst(2)
                } else {
                    builder.add(Bytes(literal: "date"), .string, piece)
                }
                try body(builder.finish(), index)
                index += 1
            }
        } else if Self.isKeyedByDay(list) {
            for (index, member) in list.children.enumerated() {
                builder.begin()
                builder.add(Bytes(literal: "date"), .string, member.key)
                for inner in member.children { builder.add(inner.key, inner) }
                if !member.isContainer { builder.add(Self.name(ofDaily: member, in: list), member) }
                try body(builder.finish(), index)
            }
        } else if list.kind == .object {
            let isByID = list.children.allSatisfy { $0.kind == .object }
            for (index, element) in (isByID ? Array(list.children) : [list]).enumerated() { try body(element, index) }
        } else {
            return false
        }
        return true
    }

    private func record(of element: Value) -> Value {
        let ends = Array(element.children.prefix(3))
        let isDay = { (value: Value) in !value.isContainer && DateText(value.text.trimmed) != nil }
        guard element.kind == .array ? ends.count == 2 && ends.allSatisfy(isDay) : isDay(element) else {
            return element
        }
        builder.begin()
        if ends.isEmpty { builder.add(Bytes(literal: "date"), element) }
        for (name, day) in zip([Bytes(literal: "startDate"), Bytes(literal: "endDate")], ends) {
            builder.add(name, day)
        }
        return builder.finish()
    }

    /// A flag by day says what its list is called, such as `available` or `booked`.
    private static func name(ofDaily value: Value, in list: Value) -> Bytes {
        if value.truth != nil { return list.key.isEmpty ? Bytes(literal: "flag") : list.key }
        return NumberText(value.text.trimmed) == nil ? Bytes(literal: "status") : Bytes(literal: "price")
    }

    static func isKeyedByDay(_ object: Value) -> Bool {
        object.kind == .object
            && object.children.first { _ in true }.map {
                $0.key.count >= 8 && $0.key[0].isDigit && DateText($0.key) != nil
            } == true
    }

    static func isKeyedByID(_ object: Value) -> Bool {
        object.kind == .object
            && object.children.prefix(5).allSatisfy {
                $0.kind == .object && ($0.key.contains(where: \.isDigit) || $0.key.count > 15)
            }
    }

    static func isJSON(_ text: Bytes) -> Bool { text.first == UInt8(ascii: "[") || text.first == UInt8(ascii: "{") }

    /// Tells dates from a count, and from a remark that has one in it.
    static func isDateText(_ text: Bytes) -> Bool {
        text.first?.isDigit == true
            && pieces(of: text.part(0..<min(text.count, 40))).first.map { $0.count >= 8 && DateText($0) != nil } == true
    }

    private static func pieces(of text: Bytes) -> [Bytes] {
        text.split { $0.isSpace || ",;|".utf8.contains($0) }.map { Bytes(rebasing: $0) }
    }
}

/// A range as PostgreSQL writes it: `[2027-07-01,2027-07-05)`.
struct DateRangeText {
    let start, end: Bytes
    let includesEnd: Bool

    init?(_ text: Bytes) {
        guard let first = text.first, "[(".utf8.contains(first), let last = text.last, "])".utf8.contains(last),
            let comma = text.firstIndex(of: UInt8(ascii: ",")), comma > 1
        else { return nil }
        func bare(_ range: Range<Int>) -> Bytes {
            let part = text.part(range).trimmed
            return part.count > 2 && part.first == UInt8(ascii: "\"") ? part.part(1..<part.count - 1) : part
        }
        start = bare(1..<comma)
        end = comma + 2 == text.count ? Bytes(literal: "infinity") : bare(comma + 1..<text.count - 1)
        includesEnd = last == UInt8(ascii: "]") && end.count <= 10
        guard start.count >= 8, DateText(start) != nil else { return nil }
    }
}

extension Value {
    /// What a text of JSON holds, as in a table's cell. Any other value is itself.
    @inline(__always)
    func parsed(by parser: JSONParser) -> Value {
        kind == .string && ListElements.isJSON(text.trimmed) ? (try? parser.parse(text)) ?? self : self
    }

    /// Its members by name, or its first ten elements by number.
    var steps: some Sequence<(name: Bytes, value: Value)> {
        let isList = kind == .array
        return zip(0..<(isList ? 10 : Int.max), children).lazy.map { index, child in
            (isList ? Bytes(literal: "0123456789").part(index..<index + 1) : child.key, child)
        }
    }
}
