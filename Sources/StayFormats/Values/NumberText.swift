import StayModel
import StaySystem

/// A number as people and spreadsheets write it: `$1,250.50`, `1.250,50 €`, `CHF 1'250.–`, `(12)`, `15 %`.
package struct NumberText {
    package enum Separator: Sendable {
        case point, comma
    }

    package enum Reading {
        /// It can mean only one number. `decimal` is the decimal separator that its spelling proves, if any.
        case certain(DecimalNumber, decimal: Separator?)
        /// It has one separator, before three digits, as `1.250` has.
        case ambiguous(Separator, asDecimal: DecimalNumber, asThousands: DecimalNumber)
    }

    private static let longest = 80

    package let reading: Reading
    /// What stood before or after the digits, such as `$`, `EUR` or `%`. Empty if nothing did.
    package private(set) var unit = ""

    package init?(_ text: Bytes) {
        let hasDollar = text.first == UInt8(ascii: "$")
        let rest = text.part((hasDollar ? 1 : 0)..<text.count)
        let point = rest.firstIndex(of: UInt8(ascii: "."))
        if point != rest.count - 4, let plain = DecimalNumber(rest) {
            reading = .certain(plain, decimal: point == nil ? nil : .point)
            if hasDollar { unit = "$" }
            return
        }
        guard text.count <= Self.longest else { return nil }
        var scalars = Array(text.string.unicodeScalars.map(Self.plain))[...]
        var isNegative = scalars.first == "(" && scalars.last == ")"
        if isNegative { scalars = scalars.dropFirst().dropLast() }
        guard var first = scalars.firstIndex(where: Self.isDigit), let last = scalars.lastIndex(where: Self.isDigit)
        else { return nil }
        // The point of ".5" is part of the number; that of "Fr.5" is not.
        if first > scalars.startIndex, Self.isSeparator(scalars[first - 1]),
            first - 1 == scalars.startIndex || !scalars[first - 2].properties.isAlphabetic
        {
            first -= 1
        }
        var after = scalars[(last + 1)...]
        // ",-" stands for no cents in much of Europe.
        if after.count >= 2, let mark = after.first, Self.isSeparator(mark), after.dropFirst().first == "-" {
            after = after.dropFirst().drop { $0 == "-" }
        }
        let around = scalars[..<first] + after
        isNegative = isNegative || around.contains("-")
        unit = String(String.UnicodeScalarView(around.filter { !" -+.'".unicodeScalars.contains($0) }))
        guard let reading = Self.read(Array(scalars[first...last]), sign: isNegative ? "-" : "") else { return nil }
        self.reading = reading
    }

    private static func read(_ body: [Unicode.Scalar], sign: String) -> Reading? {
        func number(_ whole: some Sequence<Unicode.Scalar>, _ fraction: some Sequence<Unicode.Scalar>) -> DecimalNumber?
        {
            let parts = [whole.filter(isDigit), Array(fraction)].map { String(String.UnicodeScalarView($0)) }
            return DecimalNumber("\(sign)\(parts[0]).\(parts[1])".utf8)
        }
        // Spreadsheets keep a decimal comma in scientific notation too.
        if body.contains("E") || body.contains("e") {
            let text = sign + String(String.UnicodeScalarView(body.map { $0 == "," ? "." : $0 }))
            return DecimalNumber(text.utf8).map { .certain($0, decimal: nil) }
        }
        guard let last = body.lastIndex(where: { !isDigit($0) }) else {
            return number(body, []).map { .certain($0, decimal: nil) }
        }
        let whole = body[..<last]
        let fraction = body[(last + 1)...]
        let separator: Separator? = body[last] == "." ? .point : body[last] == "," ? .comma : nil
        let asThousands = isGrouped(body[...]) ? number(body, []) : nil
        let canBeDecimal = !whole.contains(body[last]) && (whole.allSatisfy(isDigit) || isGrouped(whole))
        guard let separator, canBeDecimal, let asDecimal = number(whole, fraction) else {
            return asThousands.map { .certain($0, decimal: separator.map { $0 == .point ? .comma : .point }) }
        }
        return asThousands.map { .ambiguous(separator, asDecimal: asDecimal, asThousands: $0) }
            ?? .certain(asDecimal, decimal: separator)
    }

    /// Whether one mark splits the digits into thousands, or into Indian lakhs and crores.
    private static func isGrouped(_ text: ArraySlice<Unicode.Scalar>) -> Bool {
        guard let mark = text.first(where: { !isDigit($0) }), ".,' ".unicodeScalars.contains(mark), text.first != "0",
            text.allSatisfy({ isDigit($0) || $0 == mark })
        else { return false }
        let sizes = text.split(separator: mark, omittingEmptySubsequences: false).map(\.count)
        let middle = sizes.dropFirst().dropLast()
        return (1...3).contains(sizes[0]) && sizes.last == 3
            && (middle.allSatisfy { $0 == 3 } || (mark == "," && sizes[0] < 3 && middle.allSatisfy { $0 == 2 }))
    }

    private static func isDigit(_ scalar: Unicode.Scalar) -> Bool { ("0"..."9").contains(scalar) }
    private static func isSeparator(_ scalar: Unicode.Scalar) -> Bool { scalar == "." || scalar == "," }

    /// The ASCII for typographic spaces, dashes and apostrophes, and for full-width forms.
    private static func plain(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
        switch scalar {
        case "!"..."~": scalar
        case "\u{2212}", "\u{2010}"..."\u{2014}": "-"
        case "\u{2019}": "'"
        case "\u{FF01}"..."\u{FF5E}": Unicode.Scalar(UInt8(scalar.value - 0xFEE0))
        case "\u{200B}"..."\u{200F}", "\u{FEFF}": " "
        default: scalar.properties.isWhitespace ? " " : scalar
        }
    }
}
