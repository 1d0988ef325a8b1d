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
        add("today", today)
        add("blurMeters", blurMeters == 0 ? nil : blurMeters)
        add("blurKey", blurKey)
        if ranking != RankingWeights() || !boosts.isEmpty || varyBy != nil {
            entries.append(("ranking", JSONWriter.bytes(writeRanking)))
        }
        if !languages.isEmpty {
            entries.append(("languages", JSONWriter.bytes { $0.array(of: languages) { $0.value($1) } }))
        }
        for (name, groups) in [("synonyms", synonyms), ("wishes", wishes)] where !groups.isEmpty {
            let json = JSONWriter.bytes {
                $0.array(of: groups) { json, group in json.array(of: group) { $0.value($1) } }
            }
            entries.append((name, json))
        }
        if !schema.declaredAttributes.isEmpty { entries.append(("attributes", JSONWriter.bytes(writeAttributes))) }
        if !fees.isEmpty {
            entries.append(("fees", JSONWriter.bytes { $0.array(of: fees) { $1.write(to: &$0, currency: currency) } }))
        }
        if !promotions.isEmpty {
            let json = JSONWriter.bytes { $0.array(of: promotions) { $1.write(to: &$0, currency: currency) } }
            entries.append(("promotions", json))
        }
        if exchangeRates != nil { entries.append(("exchangeRates", JSONWriter.bytes(writeRates))) }
        return entries
    }

    private func writeTaxes(to json: inout JSONWriter) {
        json.object { json in
            for (region, rules) in taxes.sorted(by: { $0.key < $1.key }) {
                json.key(text: region)
                json.array(of: rules) { json, rule in rule.write(to: &json, currency: currency) }
            }
        }
    }

    private func writeRates(to json: inout JSONWriter) {
        json.object { json in
            for (other, rate) in exchangeRates?.sorted ?? [] where other != currency || rate != ExchangeRates.one {
                json.key(text: other.code)
                json.value(FixedPoint(rate, fractionDigits: ExchangeRates.fractionDigits))
            }
        }
    }

    private func writeRanking(to json: inout JSONWriter) {
        json.object { json in
            for (name, part) in RankingWeights.parts {
                json.key(text: name)
                json.raw(Array(ranking[keyPath: part].description.utf8))
            }
            json.field("varyBy", varyBy)
            json.field("boosts", rules: boosts) { json, boost in
                json.object { json in
                    json.field("name", boost.name)
                    json.field("filter", boost.filter.description)
                    json.field("points", FixedPoint(boost.units, fractionDigits: Scoring.fractionDigits))
                }
            }
        }
    }

    private func writeAttributes(to json: inout JSONWriter) {
        json.object { json in
            for field in schema.declaredAttributes {
                json.key(text: field.name)
                json.value(field.type.name)
            }
        }
    }
}
