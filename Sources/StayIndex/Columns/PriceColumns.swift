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
        func column(_ name: Name) -> RangedColumn { RangedColumn(name.rawValue, in: sections, shape: shape) }
        base = column(.price)
        cleaningFee = column(.cleaningFee)
        petFee = column(.petFee)
        extraGuestFee = column(.extraGuestFee)
        guestsIncluded = column(.guestsIncluded)
        weeklyShare = column(.weeklyShare)
        monthlyShare = column(.monthlyShare)
        lowestNight = column(.lowestNight)
        taxRegion = column(.taxRegion)
    }

    /// Nil when a stay of this length has no discount.
    func share(forNights nights: Int) -> RangedColumn? {
        nights >= 28 ? monthlyShare : nights >= 7 ? weeklyShare : nil
    }
}

extension PriceColumns {
    private enum Name: String, CaseIterable {
        case price, cleaningFee, petFee, extraGuestFee, guestsIncluded, weeklyShare, monthlyShare, lowestNight,
            taxRegion

        func value(of record: ListingRecord) -> Float {
            let terms = record.terms
            func share(nights: Int) -> Float { Float(1_000_000 - terms.discount(forNights: nights).millionths) / 1e6 }
            switch self {
            case .price: return Float(terms.pricePerNight)
            case .cleaningFee: return Float(terms[.cleaningFee] ?? 0)
            case .petFee: return Float(terms[.petFee] ?? 0)
            case .extraGuestFee: return Float(terms[.extraGuestFee] ?? 0)
            // With no fee everyone is as good as included, which lets scans for small parties skip both columns.
            case .guestsIncluded:
                return Float(terms[.extraGuestFee] ?? 0 > 0 ? terms[.guestsIncluded] ?? 1 : Limits.maxGuests)
            case .weeklyShare: return share(nights: 7)
            case .monthlyShare: return share(nights: 28)
            case .lowestNight:
                let usual = min(terms.pricePerNight, terms[.weekendPrice] ?? .max)
                return Float(record.spans.reduce(usual) { min($0, $1.rules.price ?? .max) })
            case .taxRegion: return Float(record.taxRegion)
            }
        }
    }

    struct Builder {
        private var columns = Name.allCases.map { (name: $0, values: [Float]()) }

        /// Takes every row, in order.
        mutating func add(_ record: ListingRecord) {
            for index in columns.indices { columns[index].values.append(columns[index].name.value(of: record)) }
        }

        func build(into sections: SectionWriter, shape: Shape) {
            for (name, values) in columns {
                RangedColumn.build(name.rawValue, into: sections, shape: shape, values: values)
            }
        }
    }
}
