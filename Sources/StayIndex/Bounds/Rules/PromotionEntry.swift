import StayModel
import StayRules

/// A promotion of one row, as `PromotionRule` bounds it. It has no padding, so that equal indexes are equal files.
struct PromotionEntry: BitwiseCopyable {
    /// What one search holds each entry against.
    struct Search {
        let nights: Int
        let arrivals: ClosedRange<Int>
        let code: UInt64

        init(_ request: StayRequest) {
            nights = request.nights
            arrivals = request.arrivals.lowerBound.number...request.arrivals.upperBound.number
            code = PromotionEntry.hash(of: request.promoCode)
        }
    }

    struct Offer {
        let rent: Bounds
        /// No stay that this promotion brings down to that rent has a dearer accommodation.
        let dearest: Floats
    }

    /// Zero if it needs none.
    private let code: UInt64
    private let minDaysAhead, maxDaysAhead, firstArrival, lastArrival: Int32
    /// The share that is left to pay, an amount, or a number of nights.
    private var value: Float = 0
    private let minNights, maxNights: UInt16
    private var isAmount = false
    private var isFreeNights = false
    let lane: UInt8
    private let unused: UInt32 = 0

    init(_ promotion: Promotion, lane: UInt8) {
        self.lane = lane
        code = Self.hash(of: promotion.code)
        minDaysAhead = Int32(clamping: promotion.minDaysAhead ?? .min)
        maxDaysAhead = Int32(clamping: promotion.maxDaysAhead ?? .max)
        firstArrival = Int32(clamping: promotion.startDate?.number ?? .min)
        lastArrival = Int32(clamping: (promotion.endDate?.number ?? .max) - 1)
        minNights = UInt16(clamping: promotion.minNights ?? 1)
        maxNights = UInt16(clamping: promotion.maxNights ?? .max)
        switch promotion.reduction {
        case .percent(let percent):
            value = Float(1_000_000 - percent.millionths) / 1e6
        case .amount(let amount):
            value = Float(amount)
            isAmount = true
        case .freeNights(let count):
            value = Float(count)
            isFreeNights = true
        }
    }

    @inline(__always) var laneBit: UInt64 { 1 &<< UInt64(lane) }

    /// One if its lane is among `rows`, and the stay's length, its dates and the code are right; else zero.
    @inline(__always)
    func mayApply(to search: Search, among rows: UInt64) -> UInt64 {
        let length = (search.nights &- Int(minNights)) | (Int(maxNights) &- search.nights)
        let dates = (search.arrivals.upperBound &- Int(firstArrival)) | (Int(lastArrival) &- search.arrivals.lowerBound)
        let hasCode: UInt64 = min(code, code ^ search.code) == 0 ? 1 : 0
        return UInt64(truncatingIfNeeded: ~(length | dates)) >> 63 & hasCode & rows &>> UInt64(lane)
    }

    /// Which of the search's check-in days it applies to, counted from the first; nil for none.
    @inline(__always)
    func arrivals(of search: Search, today: Today) -> Range<Int>? {
        let first = max(search.arrivals.lowerBound, Int(firstArrival), today.first(daysAhead: Int(minDaysAhead)).number)
        let last = min(search.arrivals.upperBound, Int(lastArrival), today.last(daysAhead: Int(maxDaysAhead)).number)
        return first <= last ? first - search.arrivals.lowerBound..<last - search.arrivals.lowerBound + 1 : nil
    }

    /// - Parameter share: What the weekly or monthly discount leaves.
    @inline(__always)
    func offer(on sums: Bounds, share: Floats, nights: Int, cheapestNight: Floats) -> Offer {
        // The rent is from sum × least − amount to sum × most − surelyOff.
        var least = share
        var most = share
        var surelyOff = Floats(repeating: isAmount ? value : 0)
        let amount = surelyOff
        if isFreeNights {
            // The cheapest nights cost no more than as many average ones.
            let free = min(value, Float(nights))
            least = (share - free / Float(nights)).greater(.zero)
            surelyOff = cheapestNight * free
        } else if !isAmount {
            least *= value
            most = least
        }
        // Two roundings, and those of the floats, which a subtraction does not shrink.
        let error: Floats = sums.high * 0x1p-20 + 1
        let low: Floats = sums.low * least - amount - error
        let high: Floats = (sums.high * most - surelyOff).greater(.zero) + error
        let dearest: Floats = (high + amount + error) / (least - 0x1p-20).greater(Floats(repeating: 0x1p-40))
        return Offer(
            rent: Bounds(low: low.greater(.zero), high: high),
            dearest: dearest.lesser(Floats(repeating: Accommodation.unbounded)))
    }

    private static func hash(of code: PromoCode?) -> UInt64 { UInt64(code?.number ?? 0) }
}

/// The most that promotions can take, whatever the stay, by which whole words and tiles are passed over.
struct Generosity {
    struct Columns {
        let part, amount: AmountColumn

        init(_ name: String, of counts: @escaping @Sendable (Promotion) -> Bool) {
            part = AmountColumn(name + ".part") { Most($0.rules.promotions.lazy.filter(counts)).part[0] }
            amount = AmountColumn(name + ".amount") { Most($0.rules.promotions.lazy.filter(counts)).amount[0] }
        }
    }

    struct Most {
        /// Of the accommodation.
        var part = Floats.zero
        var amount = Floats.zero

        init(_ promotions: some Sequence<Promotion>) {
            for promotion in promotions {
                switch promotion.reduction {
                case .percent(let percent): part = part.greater(Floats(repeating: Float(percent.millionths) / 1e6))
                case .amount(let money): amount = amount.greater(Floats(repeating: Float(money)))
                case .freeNights(let count):
                    part = part.greater(
                        Floats(repeating: Float(count) / Float(max(1, count, promotion.minNights ?? 1))))
                }
            }
        }

        /// - Parameter discounted: A lower bound on the accommodation after a discount that leaves `share` or more.
        @inline(__always)
        func leastRent(of discounted: Floats, share: Floats) -> Floats {
            let kept: Floats = (1 - part / share.greater(Floats(repeating: 0x1p-40))).greater(.zero)
            let rent: Floats = (discounted * kept).lesser(discounted - amount)
            return (rent - discounted * 0x1p-19 - 2).greater(.zero)
        }

        func leastRent(of discounted: Float, share: Float) -> Float {
            leastRent(of: Floats(repeating: discounted), share: Floats(repeating: share))[0]
        }
    }

    private let common: Most
    private let part, amount: RangedColumn?

    /// - Parameter common: Those of the catalog's promotions that count.
    init(_ columns: Columns, in table: OfferTable, common: [Promotion]) {
        self.common = Most(common)
        part = table.prices[columns.part]
        amount = table.prices[columns.amount]
    }

    func prefetch(_ block: Block) {
        part?.prefetch(block)
        amount?.prefetch(block)
    }

    @inline(__always)
    func most(group: Int, of block: Block) -> Most { greatest({ $0.estimates(for: block).high[group: group] }) }

    func most(_ value: (RangedColumn) -> Float) -> Most { greatest({ Floats(repeating: value($0)) }) }

    @inline(__always)
    private func greatest(_ lanes: (RangedColumn) -> Floats) -> Most {
        var most = common
        if let part { most.part = most.part.greater(lanes(part)) }
        if let amount { most.amount = most.amount.greater(lanes(amount)) }
        return most
    }
}
