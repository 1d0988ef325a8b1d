import StaySupport

extension CatalogSettings {
    /// The currency and each setting that is not at its default, as a catalog names it, with its JSON value.
    package var entries: [(name: String, json: [UInt8])] {
        var entries: [(name: String, json: [UInt8])] = []
        func add(_ name: String, _ value: (some JSONValue)?) {
            guard let value else { return }
            entries.append((name, JSONWriter.bytes { $0.value(value) }))
        }
        add("currency", currency.code)
        add("serviceFeePercent", serviceFee == .zero ? nil : serviceFee.decimal)
        if !taxes.isEmpty { entries.append(("taxes", JSONWriter.bytes(writeTaxes))) }
        add("ratingScale", ratingScale?.decimal)
        add("timeZone", timeZone?.name)
        add("blurMeters", blurMeters == 0 ? nil : blurMeters)
        add("blurKey", blurKey)
        if ranking != RankingWeights() { entries.append(("ranking", JSONWriter.bytes(writeRanking))) }
        if !schema.declared.isEmpty { entries.append(("attributes", JSONWriter.bytes(writeAttributes))) }
        return entries
    }

    /// The oldest `stayedgeFormat` that has all of these settings.
    package var format: Int { schema.declared.isEmpty ? 1 : 2 }

    /// Writes `entries` as members of the object that is open.
    package func write(to json: inout JSONWriter) {
        for (name, value) in entries {
            json.key(text: name)
            json.raw(value)
        }
    }

    private func writeTaxes(to json: inout JSONWriter) {
        json.object { json in
            for (region, rules) in taxes.sorted(by: { $0.key < $1.key }) {
                json.key(text: region)
                json.array(of: rules) { json, rule in write(rule, to: &json) }
            }
        }
    }

    private func write(_ rule: TaxRule, to json: inout JSONWriter) {
        json.object { json in
            json.field("name", rule.name)
            switch rule.charge {
            case .percent(let percent), .includedPercent(let percent): json.field("percent", percent.decimal)
            case .perStay(let amount): json.field("perStay", currency.decimal(amount))
            case .perNight(let amount): json.field("perNight", currency.decimal(amount))
            case .perGuestNight(let amount): json.field("perGuestNight", currency.decimal(amount))
            }
            json.field("included", rule.isIncluded ? true : nil)
            json.field("maxNights", rule.maxNights)
            json.field("adultsOnly", rule.adultsOnly ? true : nil)
            json.field("exemptFromNights", rule.exemptFromNights)
        }
    }

    private func writeRanking(to json: inout JSONWriter) {
        json.object { json in
            for (name, part) in RankingWeights.parts {
                json.key(text: name)
                json.raw(Array(ranking[keyPath: part].description.utf8))
            }
        }
    }

    private func writeAttributes(to json: inout JSONWriter) {
        json.object { json in
            for field in schema.declared {
                json.key(text: field.name)
                json.value(field.type.name)
            }
        }
    }
}
