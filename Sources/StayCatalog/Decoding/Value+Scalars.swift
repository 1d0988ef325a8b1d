import StayFormats
import StayModel
import StayRules
import StaySystem

/// Readings that are the same in every source. Those that depend on its habits are in `Notation`.
extension Value {
    /// Null, or one of the ways in which people write that there is no number, date or flag.
    var isAbsent: Bool {
        guard kind == .string else { return kind == .null }
        let text = text.trimmed
        guard let first = text.first else { return true }
        return !first.isDigit && text.count <= 4 && Self.blanks.contains(text.string.lowercased())
    }

    /// Whether it is more than absent, or than an empty list or object.
    var holdsSomething: Bool {
        isContainer ? children.contains { _ in true } : !isAbsent && !text.spells("[]") && !text.spells("{}")
    }

    /// Whether it is more than that, false or zero.
    var isHeld: Bool {
        guard holdsSomething else { return false }
        if isContainer { return children.contains(where: \.isHeld) }
        guard truth != false else { return false }
        guard case .certain(let number, _)? = NumberText(text.trimmed)?.reading else { return true }
        return number.scaled(fractionDigits: 6) != 0
    }

    private static let blanks: Set = [
        "n/a", "na", "#n/a", "nan", "nat", "null", "none", "nil", "\\n", "-", "--", "–", "—", "\u{A0}",
    ]
    private static let yes = Set(FieldName.list("true t yes y on x ja wahr oui vrai si verdadero sim vero"))
    private static let no = Set(FieldName.list("false f no n off nein falsch non faux falso nao nee nej"))

    var truth: Bool? {
        switch kind {
        case .true: return true
        case .false: return false
        case .number, .string:
            if let number = DecimalNumber(text.trimmed) {
                return number.integer == 0 ? false : number.integer == 1 ? true : nil
            }
            guard text.count <= 16 else { return nil }
            let word = FieldName.key(text.string)
            return Self.yes.contains(word) || ["✓", "✔"].contains(text.string)
                ? true : Self.no.contains(word) ? false : nil
        default: return nil
        }
    }

    /// Reads a flag that may be kept as the time at which it was raised, as `deleted_at` is. Nil if it is neither.
    var isSet: Bool? {
        if isAbsent { return false }
        if let truth { return truth }
        // Access writes true so, and others a time that never came.
        if text.spells("-1") { return !FieldName.mentions(key.string, ["at", "on", "date", "time"]) }
        if kind == .object { return self["Valid"]?.truth ?? (self["seconds"] ?? self["_seconds"])?.isSet }
        guard !isContainer else { return nil }
        let text = text.trimmed
        if Self.neverTimes.contains(where: { text.starts(with: $0.utf8) }) { return false }
        if DateText(text) != nil || (text.count > 10 && CalendarDay(utf8: text.part(0..<10)) != nil) { return true }
        // Seconds from any epoch, unlike a small code.
        return DecimalNumber(text)?.scaled(fractionDigits: 0).flatMap { $0 >= 1_000_000 ? true : nil }
    }

    /// What columns that cannot be null hold in its place.
    private static let neverTimes = [
        "0000-00-00", "0001-01-01", "1900-01-01", "1970-01-01", "9999-", "infinity", "-infinity",
    ]

    func flag() throws(ValueFault) -> Bool {
        guard let truth else { throw ValueFault(self, "is not true or false") }
        return truth
    }

    func string() throws(ValueFault) -> String {
        if kind == .array, case let elements = Array(children.prefix(2)), elements.count == 1 {
            return try elements[0].string()
        }
        guard kind == .string || kind == .number else { throw ValueFault(self, "is not text") }
        guard text.count <= CatalogLimits.fieldBytes else {
            throw ValueFault("it is past the limit of \(CatalogLimits.fieldBytes >> 20) MiB")
        }
        return text.string
    }

    /// - Parameter isUntyped: Whether the source, like CSV, cannot say if a cell is a number or text.
    func listingID(isUntyped: Bool) throws(ValueFault) -> ListingID {
        guard kind == .string || kind == .number else { throw ValueFault(self, "is not an integer or a string") }
        guard text.count <= Limits.maxIDBytes else {
            throw ValueFault("it is past the limit of \(Limits.maxIDBytes) bytes")
        }
        let written = text.string
        if isScientific {
            throw ValueFault(
                self, "is in scientific notation: a spreadsheet has rounded the id; export it again with ids as text")
        }
        guard kind == .number || isUntyped else { return .string(written) }
        // pandas and REAL columns add ".0" to whole numbers.
        let digits = written.hasSuffix(".0") ? String(written.dropLast(2)) : written
        if let integer = Int64(digits), String(integer) == digits { return .integer(integer) }
        guard kind == .string || text.allSatisfy(\.isDigit) else {
            throw ValueFault(self, "is not an integer or a string")
        }
        return .string(written)
    }

    /// `9.06E+17`, `9,06E+17` or `9E+17`, but not a code such as `12E45`.
    private var isScientific: Bool {
        guard let mark = text.firstIndex(where: { $0.lowercased == UInt8(ascii: "e") }), mark > 0, text[0].isDigit
        else { return false }
        let isMarked = kind == .number || text.contains { ".,+".utf8.contains($0) }
        let withPoint = text.map { $0 == UInt8(ascii: ",") ? UInt8(ascii: ".") : $0 }
        return isMarked && withPoint.withBytes { DecimalNumber($0) != nil }
    }
}
