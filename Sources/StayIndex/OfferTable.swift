import StayModel
import StayPricing
import StayRecords
import StayRules

/// Rows that are each one offer, with all that decides whether it can be booked and for how much. A segment has one
/// for its homes, and one for the offers of its hotels.
package final class OfferTable: Sendable {
    /// Whose offer each row is.
    struct Owners {
        /// For each word, the word of the segment whose lanes stand for the same room types.
        let words: Column<Int32>
        let keys: Column<Offer.Key>
    }

    package let shape: Shape
    package let fields: FieldColumns
    let settings: CatalogSettings
    let markets: Markets
    let prices: PriceColumns
    let days: DayColumns
    let limits: StayLimits
    let twins: Twins
    let taxRegions: TaxRegions
    /// Nil for homes.
    let owners: Owners?
    private let records: StoredRecords
    /// By tax region.
    private let commonCharges: [Charges]

    init(
        in sections: Sections, shape: Shape, settings: CatalogSettings, markets: Markets, fields: FieldColumns,
        records: StoredRecords, owners: Owners? = nil
    ) {
        self.shape = shape
        self.settings = settings
        self.markets = markets
        self.fields = fields
        self.records = records
        self.owners = owners
        taxRegions = TaxRegions(settings)
        commonCharges = taxRegions.rules.map { Charges(settings, taxes: $0) }
        prices = PriceColumns(in: sections, shape: shape)
        days = DayColumns(in: sections, for: shape)
        limits = StayLimits(in: sections, shape: shape)
        twins = Twins(in: sections, shape: shape)
    }

    var isOfHotels: Bool { owners != nil }

    package func offer(atRow row: Int) -> Offer {
        guard let owners else { return Offer(records[row]) }
        return Offer(owners.keys[row], of: records[Int(owners.words[row / 64]) * 64 + row % 64])
    }

    package func charges(of offer: Offer) -> Charges {
        let common = commonCharges[offer.taxRegion]
        return offer.hasRules ? Charges(common, adding: offer.rules) : common
    }

    /// Gives a tariff an offer's prices and rules for the days of `window`, check-out included.
    func load(_ tariff: inout Tariff, with offer: Offer, during window: DateRange, wholeUnit: Money, today: Today) {
        let turnover = offer.terms[.turnoverNights] ?? 0
        let days = window.checkIn.advanced(by: -turnover)...window.checkOut.advanced(by: turnover)
        offer.load(&tariff.days, with: days)
        if offer.hasBook {
            offer.load(&tariff.rates)
            offer.forEachReservation(in: days, at: today.instant) {
                if $0.isHold { tariff.days.add($0.entry) }
                tariff.rates.reservations.append($0)
            }
        } else if !tariff.rates.isEmpty {
            tariff.rates.removeAll()
        }
        tariff.terms = offer.terms
        tariff.charges = charges(of: offer)
        tariff.wholeUnit = wholeUnit
        tariff.today = today
    }

    /// The row's own `pricePerNight`, without reading its record unless a `Float` cannot hold it.
    func basePrice(ofRow row: Int) -> Money {
        let price = prices.base.values[row]
        return price < Interval.exactBelow ? Money(price) : offer(atRow: row).terms.pricePerNight
    }

    /// As `basePrice`, after its plan's adjustments.
    func undatedPrice(ofRow row: Int) -> Money {
        let price = prices.undated.values[row]
        guard price >= Interval.exactBelow else { return Money(price) }
        return offer(atRow: row).terms.undatedPrice(wholeUnit: markets.wholeUnit(ofWord: row / 64))
    }
}

extension OfferTable {
    /// Builds the columns of prices and limits.
    struct Builder {
        private let prices: PriceColumns.Builder
        private var limits = StayLimits.Builder()
        private var tariffHashes: [UInt64] = []

        init(forHotels: Bool) {
            prices = PriceColumns.Builder(forHotels: forHotels)
        }

        /// Takes every row, in order.
        mutating func add(_ terms: RowTerms, isPadding: Bool) {
            let row = tariffHashes.count
            prices.add(row: row, terms)
            limits.add(terms)
            // Padding is nobody's twin.
            tariffHashes.append(isPadding ? UInt64(row) : terms.offer.tariffHash)
        }

        func build(into sections: SectionWriter, shape: Shape) {
            prices.build(into: sections, shape: shape)
            limits.build(into: sections, shape: shape)
            Twins.build(into: sections, shape: shape, hashes: tariffHashes)
        }
    }
}
