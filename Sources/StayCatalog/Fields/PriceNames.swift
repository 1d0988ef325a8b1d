/// Looks for the nightly price among names that are not the usual ones.
enum PriceNames {
    private static let fragments = FieldName.list("pric rate cost night rent tarif amount")
    private static let priceWords = Set(FieldName.list("price prices pricing rate rates nightly"))
    /// These make an amount something other than what one night costs now.
    private static let otherAmounts = Set(
        FieldName.list(
            """
            total week weekly weekend month monthly year yearly hour hourly person guest guests adult child extra fee \
            fees tax taxes deposit cleaning discount saving savings old was original previous min minimum max maximum \
            sale count nights id response acceptance occupancy exchange level rating score percent
            """))

    /// The one nested amount that is named as a price, such as `offer.displayPrice.amount`.
    static func onlyNested(among numbers: [String]) -> String? {
        let found = numbers.filter { FieldName.mentions($0, priceWords) && !FieldName.mentions($0, otherAmounts) }
        return found.count == 1 && found[0].contains(".") ? found[0] : nil
    }

    /// One to suggest.
    static func likeliest(among numbers: [String]) -> String? {
        let plausible = numbers.filter { !FieldName.mentions($0, otherAmounts) }
        return fragments.lazy.compactMap { part in plausible.first { FieldName.key($0).utf8.holds(part.utf8) } }.first
    }
}
