import StayModel
import StayRules
import StaySupport

/// How to read one kind of parameter value, and how to tell a client what is accepted.
/// Every number is bounded here, so that no later arithmetic can overflow.
final class ValueKind<Value>: Sendable {
    typealias Node = OpenAPI.Node

    /// To follow "must be".
    let accepted: String
    let schema: Node
    let isListOfNumbers: Bool
    let parse: @Sendable (String) throws(ValueFault) -> Value

    init(
        _ accepted: String, _ schema: Node, isListOfNumbers: Bool = false,
        parse: @escaping @Sendable (String) throws(ValueFault) -> Value
    ) {
        self.accepted = accepted
        self.schema = schema
        self.isListOfNumbers = isListOfNumbers
        self.parse = parse
    }

    /// What `read` cannot read is malformed.
    convenience init(_ accepted: String, _ schema: Node, reading read: @escaping @Sendable (String) -> Value?) {
        self.init(
            accepted, schema,
            parse: { text throws(ValueFault) in
                guard let value = read(text) else { throw .malformed }
                return value
            })
    }
}

enum ValueFault: Error {
    case malformed, outOfRange, tooMany

    var code: Problem.Code {
        switch self {
        case .malformed: .malformed
        case .outOfRange: .outOfRange
        case .tooMany: .tooMany
        }
    }
}

extension ValueKind<Int> {
    static func whole(_ range: ClosedRange<Int>) -> Self {
        Self("a whole number from \(range.lowerBound) to \(range.upperBound)", .integer(range)) {
            text throws(ValueFault) in
            let value = try saturatingInteger(text)
            guard range.contains(value) else { throw .outOfRange }
            return value
        }
    }

    static var pageSize: Self {
        Self("a whole number from 1", ["type": "integer", "minimum": 1]) { text throws(ValueFault) in
            let value = try saturatingInteger(text)
            guard value >= 1 else { throw .outOfRange }
            return min(value, SearchLimits.maxPageSize)
        }
    }

    private static func saturatingInteger(_ text: String) throws(ValueFault) -> Int {
        let isNegative = text.utf8.first == UInt8(ascii: "-")
        let isWhole = text.withBytes { bytes in
            let digits = bytes.part((isNegative ? 1 : 0)..<bytes.count)
            return !digits.isEmpty && digits.allSatisfy(\.isDigit)
        }
        guard isWhole else { throw .malformed }
        return Int(text) ?? (isNegative ? .min : .max)
    }
}

extension ValueKind<Amount> {
    /// Far above any price, and above the total of any stay that a person could pay for.
    private static let greatest: Amount = 1_000_000_000_000_000

    static var amount: Self {
        Self("an amount from 0 to \(greatest), such as 120 or 99.50", .decimal(upTo: Int(greatest.whole))) {
            text throws(ValueFault) in
            guard DecimalNumber(text.utf8) != nil else { throw .malformed }
            guard let amount = Amount(text), amount <= greatest else { throw .outOfRange }
            return amount
        }
    }
}

extension ValueKind<Double> {
    static func number(upTo greatest: Int) -> Self {
        Self("a number from 0 to \(greatest)", .decimal(upTo: greatest)) { text throws(ValueFault) in
            try decimals(text, within: [0...Double(greatest)])[0]
        }
    }
}

extension ValueKind<Coordinate> {
    static var coordinate: Self {
        Self(
            "latitude,longitude in degrees, within ±90 and ±180", .tuple([.latitude, .longitude]), isListOfNumbers: true
        ) { text throws(ValueFault) in
            let degrees = try decimals(text, within: [-90...90, -180...180])
            return Coordinate(latitude: degrees[0], longitude: degrees[1])
        }
    }
}

extension ValueKind<BoundingBox> {
    static var box: Self {
        Self(
            "west,south,east,north in degrees, with latitudes within ±90 and longitudes within ±100000",
            .tuple([.turns, .latitude, .turns, .latitude]), isListOfNumbers: true
        ) {
            text throws(ValueFault) in
            let degrees = try decimals(text, within: [-1e5...1e5, -90...90, -1e5...1e5, -90...90])
            return BoundingBox(west: degrees[0], south: degrees[1], east: degrees[2], north: degrees[3])
        }
    }
}

extension ValueKind<Bool> {
    static var flag: Self {
        Self("true or false", .flag) { text throws(ValueFault) in
            switch text {
            case "true", "True", "TRUE", "1": true
            case "false", "False", "FALSE", "0": false
            default: throw .malformed
            }
        }
    }
}

extension ValueKind<String> {
    static var text: Self { Self("text", .text) { $0 } }

    static var promoCode: Self {
        let most = SearchLimits.maxPromoCodeBytes
        return Self("at most \(most) bytes", .text(upTo: most)) { text throws(ValueFault) in
            guard text.utf8.count <= most else { throw .tooMany }
            return text
        }
    }

    static var words: Self {
        Self(
            "at most \(SearchLimits.maxWords) words and \(SearchLimits.maxTextBytes) bytes",
            .text(upTo: SearchLimits.maxTextBytes)
        ) {
            text throws(ValueFault) in
            guard text.utf8.count <= SearchLimits.maxTextBytes, Folding.tokens(text).count <= SearchLimits.maxWords
            else {
                throw .tooMany
            }
            return text
        }
    }
}

extension ValueKind<ListingID> {
    static var id: Self {
        Self("ids of at most \(SearchLimits.maxIDBytes) bytes", .text(upTo: SearchLimits.maxIDBytes)) {
            text throws(ValueFault) in
            guard text.utf8.count <= SearchLimits.maxIDBytes else { throw .outOfRange }
            return .string(text)
        }
    }
}

extension ValueKind<[Coordinate]> {
    static var polygon: Self {
        let corners = SearchLimits.polygonCorners
        return Self(
            "longitude,latitude for \(corners.lowerBound) to \(corners.upperBound) corners, with latitudes within ±90 "
                + "and longitudes within ±100000 and at most 720 apart",
            .list(of: .turns, upTo: 2 * corners.upperBound).with(["minItems": .number(2 * corners.lowerBound)]),
            isListOfNumbers: true
        ) { text throws(ValueFault) in
            let count = (text.utf8.count { $0 == UInt8(ascii: ",") } + 1) / 2
            guard corners.contains(count) else { throw count < corners.lowerBound ? .malformed : .tooMany }
            let degrees = try decimals(
                text, within: (0..<2 * count).map { $0.isMultiple(of: 2) ? -1e5...1e5 : -90...90 })
            let polygon = (0..<count).map { Coordinate(latitude: degrees[2 * $0 + 1], longitude: degrees[2 * $0]) }
            let longitudes = polygon.map(\.longitude)
            guard (longitudes.max() ?? 0) - (longitudes.min() ?? 0) <= 720 else { throw .outOfRange }
            return polygon
        }
    }
}

extension ValueKind<Occupancy> {
    static var occupancy: Self {
        Self(
            "the number of adults, at least 1, then any children's ages from 0 to 17, as in 2 or 2-4,11",
            .text.with(["pattern": "^[0-9]+(-[0-9]+(,[0-9]+)*)?$"])
        ) { text throws(ValueFault) in
            guard let room = Occupancy(text) else { throw .malformed }
            guard room.adults >= 1, room.childAges.allSatisfy(Occupancy.childAges.contains) else { throw .outOfRange }
            return room
        }
    }
}

extension ValueKind<RoomCount> {
    static var rooms: Self {
        let counts = 1...SearchLimits.maxRooms
        return Self(
            "auto, or a whole number from 1 to \(counts.upperBound)", .choice(["auto"] + counts.map(String.init))
        ) {
            text throws(ValueFault) in
            guard let rooms = RoomCount(text) else { throw .malformed }
            guard counts.contains(rooms.number ?? 1) else { throw .outOfRange }
            return rooms
        }
    }
}

extension ValueKind<Weekday> {
    static var weekday: Self {
        Self(
            "some of \(Weekdays.allNames.joined(separator: ", "))", .choice(Weekdays.allNames),
            reading: { Weekday(rawValue: $0.lowercased()) })
    }
}

extension ValueKind<Currency> {
    static var currency: Self {
        Self("a three-letter ISO 4217 code, such as EUR", .schema("Currency"), reading: { Currency(code: $0) })
    }
}

extension ValueKind<TextMatch> {
    static var match: Self {
        let all = [TextMatch.exact, .forgiving]
        return Self(
            "exact or forgiving", .choice(all.map(\.rawValue)), reading: { text in all.first { $0.rawValue == text } })
    }
}

extension ValueKind<LanguageTag> {
    static var language: Self {
        let schema = Node.text(upTo: 35).with(["pattern": "^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"])
        return Self("a language's code, such as de or pt-BR", schema, reading: { LanguageTag($0) })
    }
}

extension ValueKind<SortTerm> {
    static var sortTerm: Self {
        let keys = SortKey.allCases.map(\.rawValue).joined(separator: ", ")
        return Self("one of \(keys), or ATTRIBUTE:asc or ATTRIBUTE:desc", .text, reading: { SortTerm(rawValue: $0) })
    }
}

/// Comma-separated numbers, one for each range. `Double` alone would also take NaN, infinity and hexadecimal.
private func decimals(_ text: String, within ranges: [ClosedRange<Double>]) throws(ValueFault) -> [Double] {
    var numbers: [Double] = []
    numbers.reserveCapacity(ranges.count)
    text.withBytes { bytes in
        bytes.forEachPiece(between: ",") { spaced in
            let piece = spaced.trimmingSpaces
            numbers.append(DecimalNumber(piece).flatMap { $0.shortDouble ?? Double(piece.string) } ?? .nan)
        }
    }
    guard numbers.count == ranges.count, !numbers.contains(where: \.isNaN) else { throw .malformed }
    guard zip(ranges, numbers).allSatisfy({ $0.contains($1) }) else { throw .outOfRange }
    return numbers
}
