import StayModel
import StayRules

/// Bounds on what a stay may cost.
struct Budget {
    var least, most: Amount?
    /// False if they are on a night.
    var isTotal = false
    /// Nil if the phrase names no currency.
    var mark: CurrencyMark?
}

/// Phrases about money. One that does not say whether it is for a night or in all is never read.
extension Sentence {
    mutating func budget() -> Wish? {
        guard !followsTens else { return nil }
        skip("for|and|with")
        var budget = Budget()
        var unbounded: Amount?
        if skip(
            "under|below|less than|cheaper than|no more than|up to|at most|maximum|max|within|a budget of|budget of|budget|<"
        ) {
            guard let most = amount(into: &budget) else { return nil }
            budget.most = most
        } else if skip("over|above|more than|at least|minimum|min|>") {
            guard let least = amount(into: &budget) else { return nil }
            budget.least = least
        } else {
            let isBetween = skip("between")
            if !isBetween { skip("from") }
            guard let first = amount(into: &budget) else { return nil }
            if skip("-|to") || (isBetween && skip("and")) {
                guard let most = amount(into: &budget) else { return nil }
                budget.least = first
                budget.most = most
            } else {
                unbounded = first
            }
        }
        budget.isTotal = skip(
            "in total|total|in all|all in|all - in|altogether|for the stay|for the whole stay|for the trip")
        guard budget.isTotal || skip("a night|per night|/ night|each night|nightly|pn|a day|per day|/ day") else {
            return nil
        }
        if skip("per person|per head|per room|each|pp") { return .unclear }
        if let unbounded {
            guard skip("or less|at most|maximum|max|tops") else { return .unclear }
            budget.most = unbounded
        }
        return budget.least ?? 0 <= budget.most ?? budget.least ?? 0 ? .budget(budget) : .unclear
    }

    mutating func freeCancellation() -> Wish? {

        skip("with|and")
        return skip("free cancellation|free cancelation|fully refundable|refundable") ? .freeCancellation : nil
    }

    /// A number, with any currency before or after it.
    private mutating func amount(into budget: inout Budget) -> Amount? {
        let before = attempt { $0.currencyMark() }
        let amount = take { text -> Amount? in
            // 1.200 is more than a thousand in much of the world.
            guard text.first?.isNumber == true, text.utf8.count <= 14, text.drop(while: { $0 != "." }).count <= 3 else {
                return nil
            }
            return Amount(text.filter { $0 != "," })
        }
        for mark in [before, attempt { $0.currencyMark() }].compactMap(\.self) {
            guard budget.mark == nil || budget.mark?.usualCurrency == mark.usualCurrency else { return nil }
            budget.mark = mark
        }
        return amount
    }

    private mutating func currencyMark() -> CurrencyMark? {
        if skip("dollars|dollar|bucks") { return CurrencyMark("$") }
        if skip("pounds|pound|quid") { return CurrencyMark("£") }
        guard let word = take({ $0 }) else { return nil }
        // HK$, but not the "a" of "a $200".
        if isAt("$"), lexemes[position].bytes.lowerBound == lexemes[position - 1].bytes.upperBound, skip("$") {
            return CurrencyMark(word + "$")
        }
        // The rarer codes are words too, such as ALL and TOP.
        return word.utf8.count == 3 && word.allSatisfy(\.isLetter) && !CurrencyMark.codes.contains(word.uppercased())
            ? nil : CurrencyMark(word)
    }
}
