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

/// Phrases about money. An amount that does not say otherwise is the most for a night.
extension Sentence {
    /// A bare number below this is more likely an age, or a count of guests.
    private static let leastBareAmount: Amount = 20

    mutating func budget() -> Phrase? {
        guard !followsTens, !follows("-") else { return nil }
        skip("for|and|with")
        let isAllIn = skip("a total of|a total|total|overall")
        let isOwn = skip("a budget of|budget of|my budget is|our budget is|budget is|budget :|budget")
        var budget = Budget()
        var isBounded = true
        if skip("under|below|less than|cheaper than|up to|at most|maximum of|max of|max .|maximum|max|within|<")
            || skip(denied: "over|above|more than")
        {
            guard let most = amount(into: &budget) else { return nil }
            budget.most = most
        } else if skip("over|above|more than|at least|minimum|min|>")
            || skip(denied: "under|below|less than|cheaper than")
        {
            guard let least = amount(into: &budget) else { return nil }
            budget.least = least
        } else {
            let isBetween = skip("between")
            let isFrom = !isBetween && skip("from")
            let isRough = skip("around|about|roughly|approx|~")
            guard let first = amount(into: &budget) else { return nil }
            if skip("-|to") || (isBetween && skip("and")) {
                guard let most = amount(into: &budget) else { return nil }
                (budget.least, budget.most, isBounded) = (first, most, isBetween || isOwn)
            } else if isFrom || skip("or more|and up|and above|+") {
                (budget.least, isBounded) = (first, false)
            } else {
                (budget.most, isBounded) = (first, isOwn || isRough)
            }
        }
        let ceilings: StaticString = "or less|or under|at most|maximum|max|tops|budget"
        isBounded = skip(ceilings) || isBounded
        budget.isTotal = skip(
            "in total|total|in all|all in|all - in|altogether|for the stay|for the whole stay|for the trip|for the week|for the weekend"
        )
        let hasPeriod = budget.isTotal || skip("a night|per night|/ night|each night|nightly|pn|a day|per day|/ day")
        if !hasPeriod { budget.isTotal = isAllIn || isBeforeNights }
        if skip("per person|per head|per room|each|pp|a month|per month|/ month|monthly|a week|per week|/ week|weekly")
        {
            return .unclear
        }
        skip(ceilings)
        let isLikely = isBounded && endsBareCount && budget.most ?? budget.least ?? 0 >= Self.leastBareAmount
        guard hasPeriod || budget.mark != nil || isLikely else { return nil }
        return budget.least ?? 0 <= budget.most ?? budget.least ?? 0 ? .budget(budget) : .unclear
    }

    /// "€500 for 3 nights".
    private var isBeforeNights: Bool {
        var ahead = self
        return ahead.skip("for") && ahead.number(in: 2...SearchLimits.maxNights) != nil && ahead.isAt("nights")
    }

    /// "Nothing over", "don't want to pay more than".
    private mutating func skip(denied bounds: StaticString) -> Bool {
        attempt { sentence in
            guard sentence.skip("no|not|nothing|never|dont|cant|cannot|don ' t|don ’ t|can ' t|can ’ t|won ' t") else {
                return nil
            }
            while sentence.skip("want|wanna|to|pay|paying|spend|spending|afford|go|cost|costing|anything|much") {}
            return sentence.skip(bounds) ? true : nil
        } ?? false
    }

    mutating func order() -> Phrase? {
        if skip(
            "best rated|best - rated|top rated|top - rated|highest rated|highest - rated|highly rated|best reviewed|best reviews|great reviews"
        ) {
            return .bestRated
        }
        let isCheap = skip(
            "as cheap as possible|cheapest|cheap|least expensive|lowest price|lowest priced|inexpensive|affordable|most affordable|low cost|low - cost|on a tight budget|on a budget|tight budget|low budget|budget friendly|budget - friendly|budget"
        )
        return isCheap ? .cheapest : nil
    }

    mutating func freeCancellation() -> Phrase? {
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
        }.flatMap { skip("k") ? Amount("\($0)e3") : $0 }
        for mark in [before, attempt { $0.currencyMark() }].compactMap(\.self) {
            guard budget.mark == nil || budget.mark?.usualCurrency == mark.usualCurrency else { return nil }
            budget.mark = mark
        }
        return amount
    }

    private mutating func currencyMark() -> CurrencyMark? {
        if skip("dollars|dollar|bucks") { return CurrencyMark("$") }
        if skip("euros|euro") { return CurrencyMark("€") }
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
