import StayFormats
import StayRules

/// One of the lists in `ListedRules`, under the name that catalogs, settings and tables give it.
package enum RuleList: String, CaseIterable, Sendable {
    case fees, promotions, childPrices

    /// Those that may be a table, or a setting.
    static let shared: [RuleList] = [.fees, .promotions]

    var part: ListingPart {
        switch self {
        case .fees: .fees
        case .promotions: .promotions
        case .childPrices: .childPrices
        }
    }

    /// The members of which a rule has exactly one, as `FieldName` keys.
    var kinds: [String] {
        switch self {
        case .fees: FieldName.list("percent perStay perNight perGuest perGuestNight")
        case .promotions: FieldName.list("percent amount freeNights")
        case .childPrices: FieldName.list("perNight")
        }
    }

    /// Adds the rules of a list, which may be JSON text as in a table's cell; or none of them, if it throws.
    func add(list: Value, to rules: inout ListedRules, by decoder: RuleDecoder, parser: JSONParser) throws(ValueFault) {
        guard !list.isAbsent else { return }
        guard let elements = list.kind == .string ? try? parser.parse(list.text) : list, elements.kind == .array else {
            throw ValueFault("it is not a list of rules")
        }
        var extended = rules
        for (index, element) in elements.children.enumerated() {
            do { try add(rule: element, to: &extended, by: decoder) } catch {
                throw ValueFault("rule \(index + 1): \(error.detail)")
            }
        }
        rules = extended
    }

    func add(rule: Value, to rules: inout ListedRules, by decoder: RuleDecoder) throws(ValueFault) {
        var extended = rules
        switch self {
        case .fees: extended.fees.append(try decoder.surcharge(rule, isTax: false))
        case .promotions: extended.promotions.append(try decoder.promotion(rule))
        case .childPrices: extended.childPrices.append(try decoder.childPrice(rule))
        }
        try checkLimits(of: extended)
        rules = extended
    }

    func checkLimits(of rules: ListedRules) throws(ValueFault) {
        let (count, limit) =
            switch self {
            case .fees: (rules.fees.count, Limits.maxFees)
            case .promotions: (rules.promotions.count, Limits.maxPromotions)
            case .childPrices: (rules.childPrices.count, Limits.maxChildPrices)
            }
        guard count <= limit else { throw ValueFault("it is past the limit of \(limit) \(rawValue)") }
        let byGuestNight = rules.fees.reduce(0) { sum, fee in
            if case .perGuestNight(let amount) = fee.charge { sum + amount } else { sum }
        }
        guard byGuestNight <= Limits.maxAmount else {
            throw ValueFault("the perGuestNight fees together are past the limit of \(Limits.maxAmount) minor units")
        }
    }
}
