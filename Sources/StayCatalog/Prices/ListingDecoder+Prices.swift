import StayFormats
import StayModel
import StayRules

/// The price rules that came with format 2.
extension ListingDecoder {
    private static let newerNumbers = Schema.standard.filter { $0.uses.contains(.sinceFormat2) && $0.type.isScalar }
    private static let needsZone = "it counts days, and so needs a timeZone, in the listing or the settings"

    /// - Parameter omitted: Gains the faults that change no price and no booking.
    func addPriceRules(to listing: inout Listing, in market: MarketReader, omitted: inout [FieldFault])
        throws(FieldFault)
    {
        let id = listing.id
        try readNewer(Meaning(StandardField.timeZone), of: id) { match throws(ValueFault) in
            listing[text: .timeZone] = try markets.timeZone(in: match.value)?.name
        }
        for field in Self.newerNumbers {
            try readNewer(Meaning(field), of: id) { match throws(ValueFault) in
                let value = try market.values.value(match.value, of: field, from: match.source)
                let isCancellation = field.tag == StandardField.freeCancellationDays.tag
                guard value != nil, market.timeZone == nil,
                    isCancellation || field.tag == StandardField.maxAdvanceDays.tag
                else {
                    listing[tag: field.tag] = value
                    return
                }
                guard isCancellation, newer.areStrict else { throw ValueFault(Self.needsZone) }
                omitted.append(FieldFault(field: match.source.path, detail: Self.needsZone))
            }
        }
        for list in RuleList.allCases {
            if holdsStandardFees(list) { fields.release(Meaning(list.part)) }
            try readNewer(Meaning(list.part), of: id) { match throws(ValueFault) in
                var rules = listing.rules
                try list.add(list: match.value, to: &rules, by: market.rules, parser: parser)
                try Self.checkTimeZone(for: rules.promotions, in: market)
                listing.rules = rules
            }
        }

    }

    static func checkTimeZone(for promotions: [Promotion], in market: MarketReader) throws(ValueFault) {
        guard market.timeZone == nil, let rule = promotions.first(where: \.countsDays) else { return }
        throw ValueFault("\(quoted(rule.name)): \(needsZone)")
    }

    /// Whether it is an object such as `"fees": {"cleaning": 30}`, whose members have meanings of their own.
    private func holdsStandardFees(_ list: RuleList) -> Bool {
        guard list == .fees, let match = fields[Meaning(list.part)], match.value.kind == .object else { return false }
        return [StandardField.cleaningFee, .petFee].contains {
            fields[Meaning($0)]?.source.path.hasPrefix(match.source.path + ".") == true
        }
    }

    private func readNewer(_ meaning: Meaning, of id: ListingID, _ read: (FieldMap.Match) throws(ValueFault) -> Void)
        throws(FieldFault)
    {
        guard let match = fields[meaning] else { return }
        do { try read(match) } catch {
            try newer.passOver(FieldFault(field: match.source.path, detail: error.detail), in: id)
            // It is an other field after all, unless that would publish a code.
            if !holdsCodes(match) { fields.release(meaning) }
        }
    }

    private func holdsCodes(_ match: FieldMap.Match) -> Bool {
        guard match.role.meaning == Meaning(ListingPart.promotions) else { return false }
        let list = match.value.kind == .string ? try? parser.parse(match.value.text) : match.value
        return list?.children.contains { $0["code"] != nil && $0["name"] != nil } == true
    }

    /// No amount of the settings is converted, since a total would then move with the rates.
    func checkSettings(suit listing: Listing, in market: MarketReader) throws(FieldFault) {
        func check(_ currency: Currency?, _ setting: String, _ name: String) throws(FieldFault) {
            guard case let own = currency ?? settings.currency, own != market.currency else { return }
            throw FieldFault(
                field: fields[.currency]?.source.path ?? "currency",
                detail:
                    "it is in \(market.currency.code), but \(quoted(name)) in the setting \(setting) is an amount in \(own.code)"
            )
        }
        if settings.exchangeRates != nil || hasForeignTaxes {
            for rule in settings.taxRules(in: listing[text: .taxRegion]) where rule.isFlat {
                try check(rule.currency, "taxes", rule.name)
            }
        }
        for rule in settings.fees where rule.isFlat { try check(rule.currency, "fees", rule.name) }
        for rule in settings.promotions {
            if case .amount = rule.reduction { try check(rule.currency, "promotions", rule.name) }
        }
        do { try Self.checkTimeZone(for: settings.promotions, in: market) } catch {
            try newer.passOver(
                FieldFault(field: "promotions", detail: "in the settings, \(error.detail)"), in: listing.id)
        }
    }
}
