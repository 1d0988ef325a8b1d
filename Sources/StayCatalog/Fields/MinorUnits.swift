import StayRules

/// Tells from its name that an amount is in cents, or whatever the currency's minor unit is.
enum MinorUnits {
    private static let words = Set(FieldName.list(Spellings.minorUnits))
    private static let fillers = Set(FieldName.list("in unit units"))

    /// The words of `price_in_cents` without those that give the unit. Nil if none does.
    static func stem(of name: String) -> [String]? {
        let all = FieldName.words(name)
        if let index = all.lastIndex(where: words.contains) {
            // Elsewhere than at the end, "minor" is a child. "Per cent" is no amount.
            let isLast = all[(index + 1)...].allSatisfy(fillers.contains)
            guard isLast || all[index] != "minor", !all[..<index].reversed().starts(with: ["per"]) else { return nil }
            return all.filter { !words.contains($0) && !fillers.contains($0) }
        }
        // PostgreSQL folds priceCents to one word.
        guard let last = all.last, last.hasSuffix("cents"), !last.hasSuffix("percents") else { return nil }
        return all.dropLast() + [String(last.dropLast(last.hasSuffix("incents") ? 7 : 5))]
    }
}
