import StaySupport

/// Rules as a catalog writes them. `currency` is that of the listing or the catalog that holds the rule.
extension Surcharge {
    package func write(to json: inout JSONWriter, currency usual: Currency) {
        let money = (currency ?? usual).decimal
        json.object { json in
            json.field("name", name)
            switch charge {
            case .percent(let percent), .includedPercent(let percent): json.field("percent", percent.decimal)
            case .perStay(let amount): json.field("perStay", money(amount))
            case .perNight(let amount): json.field("perNight", money(amount))
            case .perGuest(let amount): json.field("perGuest", money(amount))
            case .perGuestNight(let amount): json.field("perGuestNight", money(amount))
            }
            json.field("included", isIncluded ? true : nil)
            json.field("maxNights", maxNights)
            json.field("startDate", startDate)
            json.field("endDate", endDate)
            json.field("adultsOnly", adultsOnly ? true : nil)
            json.field("petsOnly", petsOnly ? true : nil)
            json.field("fromAge", fromAge)
            json.field("exemptFromNights", exemptFromNights)
            json.field("currency", currency?.code)
        }
    }
}

extension Promotion {
    package func write(to json: inout JSONWriter, currency usual: Currency) {
        json.object { json in
            json.field("name", name)
            switch reduction {
            case .percent(let percent): json.field("percent", percent.decimal)
            case .amount(let amount): json.field("amount", (currency ?? usual).decimal(amount))
            case .freeNights(let count): json.field("freeNights", count)
            }
            json.field("minNights", minNights)
            json.field("maxNights", maxNights)
            json.field("minDaysAhead", minDaysAhead)
            json.field("maxDaysAhead", maxDaysAhead)
            json.field("startDate", startDate)
            json.field("endDate", endDate)
            json.field("code", code.map { String(decoding: $0.label, as: UTF8.self) })
            json.field("currency", currency?.code)
        }
    }
}

extension ChildPrice {
    package func write(to json: inout JSONWriter, amount: (Money) -> some JSONValue) {
        json.object { json in
            json.field("maxAge", maxAge)
            json.field("perNight", amount(perNight))
        }
    }
}

extension JSONWriter {
    /// Writes nothing for an empty list.
    @inlinable
    package mutating func field<Rule>(_ name: StaticString, rules: [Rule], _ write: (inout JSONWriter, Rule) -> Void) {
        guard !rules.isEmpty else { return }
        key(name)
        array(of: rules, write)
    }
}
