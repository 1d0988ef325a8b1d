import StayModel
import StayPricing
import StayRecords
import StayRules

/// Asks the `Tariff` of a rated offer about every day of a horizon, to choose the price that the day columns hold and to
/// find its `RateFactors`.
///
/// That price is the night's for the fewest heads that have one. Where stays go by their length, it is a night of the shortest.
final class RateSurvey {
    /// By class.
    let factors: MutableColumn<Interval>
    private(set) var hasTotals = false
    /// For each slot, its calendar's rules with that price, and closed as far as no rate and no allotment close it.
    let days: MutableColumn<DayRules>

    private let horizon: Horizon
    private let scratch = Scratch()
    private var tariff = Tariff()
    /// The classes of party that can differ.
    private var headCount = 1
    /// For each slot and one more, the sums of the earlier nights: as indexed, as nightly prices, and of those with none.
    private let indexed, nightly, unrated: MutableColumn<Int>
    /// For each length and class of party, on the days at hand.
    private let totals: MutableColumn<OfferRates.Choice>
    /// Of slots with the same rates.
    private var runs: [(slots: Range<Int>, isByLength: Bool)] = []

    init(_ horizon: Horizon) {
        self.horizon = horizon
        factors = scratch.column(count: RateFactors.classCount)
        days = scratch.column(count: horizon.dayCount)
        indexed = scratch.column(count: horizon.dayCount + 1)
        nightly = scratch.column(count: horizon.dayCount + 1)
        unrated = scratch.column(count: horizon.dayCount + 1)
        totals = scratch.column(count: RateFactors.mostNights * RateFactors.headClasses)
        (indexed[0], nightly[0], unrated[0]) = (0, 0, 0)
    }

    /// The days on which its rates change.
    var changes: [CalendarDay] { [tariff.rates.common, tariff.rates.own].joined().flatMap(\.changes) }

    /// Returns false, and finds nothing, if the offer is not rated.
    func survey(_ offer: Offer) -> Bool {
        offer.load(&self.tariff.rates)
        guard self.tariff.rates.isRated else { return false }
        self.tariff.terms = offer.terms
        offer.load(&self.tariff.days, with: horizon.start...horizon.end)
        // Taken once, since each call on the property would copy it.
        let tariff = self.tariff
        let extremes = CalendarExtremes.Rates(tariff.rates)
        hasTotals = extremes.hasTotals
        headCount = min(extremes.mostHeads + 1, RateFactors.headClasses)
        factors.fill(with: .empty)
        runs.removeAll(keepingCapacity: true)
        var lengthPrice: Money?
        for slot in days.indices {
            if hasTotals { startRunIfDue(at: slot, price: &lengthPrice, of: tariff) }
            addDay(at: slot, lengthPrice: lengthPrice, of: tariff)
        }
        if hasTotals {
            for run in runs { run.isByLength ? addTotals(from: run.slots) : addNightlyStays(from: run.slots) }
            // Each night of a total is adjusted and rounded by itself.
            let first = extremes.hasSeasons || offer.terms.isAdjusted ? 1 : RateFactors.mostNights + 1
            for nights in first...RateFactors.mostNights + 1 {
                factors[RateFactors.classOf(nights: nights)] = .everything
            }
        }
        for place in headCount..<RateFactors.headClasses { factors[place] = factors[headCount - 1] }
        if extremes.mostHeads > RateFactors.mostHeads { factors[RateFactors.mostHeads] = .everything }
        return true
    }

    private func day(_ slot: Int) -> CalendarDay { horizon.start.advanced(by: slot) }

    private func startRunIfDue(at slot: Int, price: inout Money?, of tariff: Tariff) {
        guard slot == 0 || !tariff.rates.areAlike(day(slot), day(slot - 1)) else {
            runs[runs.count - 1].slots = runs[runs.count - 1].slots.lowerBound..<slot + 1
            return
        }
        var first: Money?
        let isByLength = tariff.rates.forEachTotal(on: day(slot), upTo: .max) { rate, _ in
            first = first ?? rate.nightlyPrice
        }
        price = isByLength == nil ? nil : first ?? tariff.terms.pricePerNight
        runs.append((slot..<slot + 1, isByLength != nil))
    }

    private func addDay(at slot: Int, lengthPrice: Money?, of tariff: Tariff) {
        var rules = tariff.days[day(slot)]
        rules.blocked = rules.blocked || tariff.roomsLeft(on: day(slot)).ofPlan == 0
        let night = rules.blocked ? nil : compareParties { tariff.night(on: day(slot), heads: $0)?.price }
        // A stay by its length may run through a night that has no rate of its own.
        if night == nil, !hasTotals { rules.blocked = true }
        if night == nil, lengthPrice == nil { rules.noCheckIn = true }
        let price = lengthPrice ?? night ?? max(1, tariff.terms.pricePerNight)
        (rules.price, rules.isPlansPrice) = (price, true)
        days[slot] = rules
        indexed[slot + 1] = indexed[slot] + price
        nightly[slot + 1] = nightly[slot] + (night ?? price)
        unrated[slot + 1] = unrated[slot] + (night == nil && !rules.blocked ? 1 : 0)
    }

    /// Returns the amount for the fewest heads that have one, and notes how the others' differ from it.
    @inline(__always)
    private func compareParties(_ amount: (_ heads: Int) -> Money?) -> Money? {
        var amounts = SIMD16<Money>.zero
        var first = 0
        for heads in 1...headCount {
            amounts[heads] = amount(heads) ?? 0
            if first == 0 { first = amounts[heads] }
        }
        guard first > 0 else { return nil }
        for heads in 1...headCount {
            factors[heads - 1].include(amounts[heads] == 0 ? .infinity : Self.ratio(amounts[heads], first))
        }
        return first
    }

    private func addTotals(from slots: Range<Int>) {
        guard slots.contains(where: isArrival) else { return }
        totals.fill(with: OfferRates.Choice())
        func place(_ nights: Int, _ heads: Int) -> Int { (nights &- 1) &* RateFactors.headClasses &+ heads &- 1 }
        _ = tariff.rates.forEachTotal(on: day(slots.lowerBound), upTo: RateFactors.mostNights) { rate, nights in
            for heads in 1...headCount { totals[place(nights, heads)].consider(rate, forHeads: heads) }
        }
        for nights in 1...RateFactors.mostNights {
            let length = RateFactors.classOf(nights: nights)
            guard let total = compareParties({ totals[place(nights, $0)].amount }), total >= nights else {
                factors[length].include(.infinity)
                continue
            }
            var (least, most) = (Int.max, 0)
            for slot in slots.clamped(to: 0..<max(0, days.count &- nights &+ 1)) {
                let sum = indexed[slot &+ nights] &- indexed[slot]
                (least, most) = (min(least, sum), max(most, sum))
            }
            guard most > 0 else { continue }
            factors[length].include(Self.ratio(total, most))
            factors[length].include(Self.ratio(total, least))
        }
    }

    private func addNightlyStays(from slots: Range<Int>) {
        for slot in slots where isArrival(slot) {
            for end in slot + 1...min(slot + RateFactors.mostNights, days.count) {
                guard !days[end - 1].blocked else { break }
                factors[RateFactors.classOf(nights: end - slot)].include(
                    unrated[end] > unrated[slot]
                        ? .infinity : Self.ratio(nightly[end] - nightly[slot], indexed[end] - indexed[slot]))
            }
        }
    }

    private func isArrival(_ slot: Int) -> Bool { !days[slot].blocked && !days[slot].noCheckIn }

    /// It is one only if they are equal.
    @inline(__always)
    private static func ratio(_ amount: Money, _ other: Money) -> Float {
        let ratio = Float(amount) / Float(other)
        return ratio == 1 && amount != other ? ratio.nextUp : ratio
    }
}
