import StayRules

extension CurrencyMark {
    /// Takes a currency off the end of a field's name, as in `price_eur` or `Price (€)`. The stem is a key.
    static func splitting(name: String) -> (stem: String, mark: CurrencyMark?) {
        let words = FieldName.words(name)
        if words.count > 1, let last = words.last?.uppercased(), codes.contains(last) {
            return (words.dropLast(words.dropLast().last == "in" ? 2 : 1).joined(), CurrencyMark(last))
        }
        let symbol = name.unicodeScalars.dropFirst().last { $0.properties.generalCategory == .currencySymbol }
        return (words.joined(), symbol.flatMap { CurrencyMark(String($0)) })
    }
}
