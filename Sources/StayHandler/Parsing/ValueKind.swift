import StayModel
import StayRules
import StaySupport

/// How to read one kind of parameter value, and how to tell a client what is accepted.
/// Every number is bounded here, so that no later arithmetic can overflow.
struct ValueKind<Value> {
    /// To follow "must be".
    let accepted: () -> String
    let parse: (String) throws(ValueFault) -> Value

    init(_ accepted: @autoclosure @escaping () -> String, parse: @escaping (String) throws(ValueFault) -> Value) {
        self.accepted = accepted
        self.parse = parse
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
        Self("a whole number from \(range.lowerBound) to \(range.upperBound)") { text throws(ValueFault) in
            let value = try saturatingInteger(text)
            guard range.contains(value) else { throw .outOfRange }
            return value
        }
    }

    static var pageSize: Self {
        Self("a whole number from 1") { text throws(ValueFault) in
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
        Self("an amount from 0 to \(greatest), such as 120 or 99.50") { text throws(ValueFault) in
            guard DecimalNumber(text.utf8) != nil else { throw .malformed }
            guard let amount = Amount(text), amount <= greatest else { throw .outOfRange }
            return amount
        }
    }
}

extension ValueKind<Double> {
    static func number(upTo greatest: Int) -> Self {
        Self("a number from 0 to \(greatest)") { text throws(ValueFault) in
            try decimals(text, within: [0...Double(greatest)])[0]
        }
    }
}

extension ValueKind<Coordinate> {
    static var coordinate: Self {
        Self("latitude,longitude in degrees, within ±90 and ±180") { text throws(ValueFault) in
            let degrees = try decimals(text, within: [-90...90, -180...180])
            return Coordinate(latitude: degrees[0], longitude: degrees[1])
        }
    }
}

extension ValueKind<BoundingBox> {
    static var box: Self {
        Self("west,south,east,north in degrees, with latitudes within ±90 and longitudes within ±100000") {
            text throws(ValueFault) in
            let degrees = try decimals(text, within: [-1e5...1e5, -90...90, -1e5...1e5, -90...90])
            return BoundingBox(west: degrees[0], south: degrees[1], east: degrees[2], north: degrees[3])
        }
    }
}

extension ValueKind<Bool> {
    static var flag: Self {
        Self("true or false") { text throws(ValueFault) in
            guard let value = ["true": true, "1": true, "false": false, "0": false][text] else { throw .malformed }
            return value
        }
    }
}

extension ValueKind<String> {
    static var text: Self { Self("text") { $0 } }

    static var words: Self {
        Self("at most \(SearchLimits.maxWords) words and \(SearchLimits.maxTextBytes) bytes") {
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
        Self("ids of at most \(SearchLimits.maxIDBytes) bytes") { text throws(ValueFault) in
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
                + "and longitudes within ±100000 and at most 720 apart"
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
