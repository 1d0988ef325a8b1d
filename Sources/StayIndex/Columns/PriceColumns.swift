import StayRules

/// Each row's own prices and fees, from which scans estimate totals. Amounts are in minor units.
package struct PriceColumns: Sendable {
    let base, cleaningFee, petFee, extraGuestFee, guestsIncluded: RangedColumn
    /// The share of the accommodation that is left to pay after the weekly and the monthly discount.
    let weeklyShare, monthlyShare: RangedColumn
    /// The cheapest night of any date.
    let lowestNight: RangedColumn
    /// An index into `TaxRegions`.
    let taxRegion: RangedColumn

    init(in sections: Sections, shape: Shape) {
        self.init { RangedColumn($0, in: sections, shape: shape) }
    }

    /// Adds the sections. `set` each row, then call `summarize`.
    init(allocatingIn sections: Sections, shape: Shape) {
        self.init { RangedColumn(allocating: $0, in: sections, shape: shape) }
    }

    private init(column: (String) -> RangedColumn) {
        base = column("price")
        cleaningFee = column("cleaningFee")
        petFee = column("petFee")
        extraGuestFee = column("extraGuestFee")
        guestsIncluded = column("guestsIncluded")
        weeklyShare = column("weeklyShare")
        monthlyShare = column("monthlyShare")
        lowestNight = column("lowestNight")
        taxRegion = column("taxRegion")
    }

    /// Nil when a stay of this length has no discount.
    func share(forNights nights: Int) -> RangedColumn? {
        nights >= 28 ? monthlyShare : nights >= 7 ? weeklyShare : nil
    }

    func set(row: Int, to record: ListingRecord) {
        let terms = record.terms
        func share(nights: Int) -> Float { Float(1_000_000 - terms.discount(forNights: nights).millionths) / 1e6 }
        base.values[row] = Float(terms.pricePerNight)
        cleaningFee.values[row] = Float(terms.cleaningFee ?? 0)
        petFee.values[row] = Float(terms.petFee ?? 0)
        extraGuestFee.values[row] = Float(terms.extraGuestFee ?? 0)
        // With no fee everyone is as good as included, which lets scans for small parties skip both columns.
        guestsIncluded.values[row] = Float(terms.extraGuestFee ?? 0 > 0 ? terms.guestsIncluded ?? 1 : Limits.maxGuests)
        weeklyShare.values[row] = share(nights: 7)
        monthlyShare.values[row] = share(nights: 28)
        let usual = min(terms.pricePerNight, terms.weekendPrice ?? .max)
        lowestNight.values[row] = Float(record.spans.reduce(usual) { min($0, $1.rules.price ?? .max) })
        taxRegion.values[row] = Float(record.taxRegion)
    }

    func summarize(_ shape: Shape) {
        let all = [
            base, cleaningFee, petFee, extraGuestFee, guestsIncluded, weeklyShare, monthlyShare, lowestNight, taxRegion,
        ]
        for column in all { column.summarize(shape) }
    }
}
