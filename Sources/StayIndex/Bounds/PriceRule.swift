import StayModel
import StayRules

/// The rules that turn a stay's accommodation into its total, in the order in which `Tariff` charges them.
typealias AllPriceRules = Then<RentRules, Then<Then<FeeRule, ExtraGuestRule>, Then<FixedFeeRule, MarkupRule>>>
typealias RentRules = Then<DiscountRule, PromotionRule>

/// One step from the accommodation to the total, as bounds for many rows at once.
///
/// A loose bound is only slow. One that misses the exact amount gives wrong answers, which `BoundTests` looks for.
/// Each rule is a class, since a struct of all their columns would be copied for each word.
protocol PriceRule {
    /// What its bounds read.
    static var columns: [any PriceColumn] { get }

    /// Its bounds for one search of one segment. Nil if it can change no amount there, so that it costs nothing.
    init?(_ stays: Accommodation, scratch: Scratch)

    func prefetch(_ block: Block)

    /// Turns bounds on the amount before this rule into bounds on the amount after it.
    func bound(_ amounts: MutableEstimates, in block: Block)

    /// The same for a whole tile's lower bound. It need not count what the rule adds.
    func least(_ amount: Float, in tile: Tile) -> Float

    /// The same for one row and every party, code and date, from which scores get their ceilings.
    /// - Parameter nights: The amounts are of a stay's average night times the longest of these.
    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (_ amount: Float, _ row: Int) -> Float
}

extension PriceRule {
    func least(_ amount: Float, in tile: Tile) -> Float { amount }

    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (Float, Int) -> Float {
        { amount, _ in amount }
    }
}

/// Two rules as one. Unlike an array of them, it compiles to straight code.
struct Then<First: PriceRule, Second: PriceRule>: PriceRule {
    private let first: First?
    private let second: Second?

    static var columns: [any PriceColumn] { First.columns + Second.columns }

    init(_ stays: Accommodation, scratch: Scratch) {
        first = First(stays, scratch: scratch)
        second = Second(stays, scratch: scratch)
    }

    @inline(__always)
    func prefetch(_ block: Block) {
        first?.prefetch(block)
        second?.prefetch(block)
    }

    @inline(__always)
    func bound(_ amounts: MutableEstimates, in block: Block) {
        first?.bound(amounts, in: block)
        second?.bound(amounts, in: block)
    }

    @inline(__always)
    func least(_ amount: Float, in tile: Tile) -> Float {
        let between = first?.least(amount, in: tile) ?? amount
        return second?.least(between, in: tile) ?? between
    }

    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (Float, Int) -> Float {
        let first = First.floor(in: table, nights: nights)
        let second = Second.floor(in: table, nights: nights)
        return { amount, row in second(first(amount, row), row) }
    }
}
