import StayModel
import StaySupport

extension Request {
    /// Those that are no secret and that change a search. A name that is not here could hold anything.
    private static let loggedNames = Set(
        Parameter.allCases.filter { $0 != .promoCode && $0 != .cursor }.map(\.rawValue)
            + ["zoom"] + HotelsRoute.flags.map(\.name))

    /// The query string for a log: no promo code, cursor or unknown parameter, and coordinates to about a kilometre.
    package var loggableQuery: String {
        var items: [String] = []
        queryString.forEachPiece(between: "&") { pair in
            let item = QueryItem(pair)
            guard Self.loggedNames.contains(item.name),
                let value = item.value.flatMap({ Self.coarse($0, of: item.name) })
            else { return }
            let pieces = value.split(separator: ",", omittingEmptySubsequences: false).map { String($0).percentEncoded }
            items.append("\(item.name)\(item.isWhole ? "%5B%5D" : "")=\(pieces.joined(separator: ","))")
        }
        return items.joined(separator: "&")
    }

    /// Nil for coordinates that cannot be read. A box is rounded outwards, so that it still holds what it did.
    private static func coarse(_ value: String, of name: String) -> String? {
        guard name != Parameter.q.rawValue else { return withTwoDecimals(value) }
        guard let parameter = Parameter(rawValue: name), [.near, .bbox, .polygon].contains(parameter) else {
            return value
        }
        var rounded: [String] = []
        for (index, piece) in value.commaSeparated.enumerated() {
            guard let degrees = Double(piece), abs(degrees) <= 1e6 else { return nil }
            let rule: FloatingPointRoundingRule = parameter != .bbox ? .toNearestOrEven : index < 2 ? .down : .up
            // To a millionth first, or a float's error would move 4.9 out to 4.91.
            rounded.append("\(FixedPoint(Int(((degrees * 1e6).rounded() / 1e4).rounded(rule)), fractionDigits: 2))")
        }
        return rounded.joined(separator: ",")
    }

    /// A guest may paste coordinates into the search box.
    private static func withTwoDecimals(_ text: String) -> String {
        var decimals: Int?
        let kept = text.utf8.filter { byte in
            decimals = byte == UInt8(ascii: ".") ? 0 : byte.isDigit ? decimals.map { $0 + 1 } : nil
            return decimals ?? 0 <= 2
        }
        return String(decoding: kept, as: UTF8.self)
    }
}
