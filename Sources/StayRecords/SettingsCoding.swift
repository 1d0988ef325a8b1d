import StayModel
import StayRules
import StaySupport

/// The stored form of the settings that answers depend on. The blur's key is left out: it is a secret, and the
/// stored locations are already blurred.
extension CatalogSettings {
    /// They are stored, so a new one goes last.
    private enum Tag: Int {
        case currency, timeZone, serviceFee, ratingScale, blurMeters, ranking, taxRegion, attribute
        case rules, exchangeRates, format, language, synonyms, boost, varyBy, today, ratesDay, wish
    }

    package var encoded: [UInt8] {
        var buffer = ByteBuffer()
        buffer.append(tag: Tag.currency.rawValue, text: currency.code)
        buffer.append(tag: Tag.timeZone.rawValue, text: timeZone?.name)
        buffer.append(tag: Tag.serviceFee.rawValue, number: serviceFee.millionths)
        buffer.append(tag: Tag.ratingScale.rawValue, number: ratingScale?.millionths)
        buffer.append(tag: Tag.blurMeters.rawValue, number: blurMeters)
        buffer.append(tag: Tag.ranking.rawValue) { weights in
            for (tag, part) in RankingWeights.parts.enumerated() {
                weights.append(tag: tag, number: Int(truncatingIfNeeded: ranking[keyPath: part.value].bitPattern))
            }
        }
        for (region, rules) in taxes.sorted(by: { $0.key < $1.key }) {
            buffer.append(tag: Tag.taxRegion.rawValue) { members in
                members.append(tag: 0, text: region)
                for rule in rules { members.append(tag: 1, nesting: rule.append) }
            }
        }
        for field in schema.declaredAttributes {
            buffer.append(tag: Tag.attribute.rawValue) { members in
                members.append(tag: 0, text: field.name)
                members.append(tag: 1, text: field.type.name)
            }
        }
        buffer.append(contentsOf: encodedRules)
        buffer.append(contentsOf: encodedRates)
        buffer.append(contentsOf: encodedSearchRules)
        buffer.append(tag: Tag.today.rawValue, text: today?.description)
        buffer.append(tag: Tag.ratesDay.rawValue, text: exchangeRates?.day?.description)
        return buffer.bytes
    }

    /// Without the exchange rates, which can change while a segment is served.
    package var contentHash: UInt64 {
        var settings = self
        settings.exchangeRates = nil
        return Hashing.hash(settings.encoded)
    }

    /// The languages, synonyms, wishes, boosts and `varyBy`. Empty if there are none.
    private var encodedSearchRules: [UInt8] {
        var buffer = ByteBuffer()
        for language in languages { buffer.append(tag: Tag.language.rawValue, text: language) }
        for (tag, group) in synonyms.map({ (Tag.synonyms, $0) }) + wishes.map({ (Tag.wish, $0) }) {
            buffer.append(tag: tag.rawValue) { members in
                for phrase in group { members.append(tag: 0, text: phrase) }
            }
        }
        for boost in boosts {
            buffer.append(tag: Tag.boost.rawValue) { members in
                members.append(tag: 0, text: boost.name)
                members.append(tag: 1, text: boost.filter.description)
                members.append(tag: 2, number: boost.units)
            }
        }
        buffer.append(tag: Tag.varyBy.rawValue, text: varyBy)
        return buffer.bytes
    }

    /// The fees and the promotions. Empty if there are none.
    private var encodedRules: [UInt8] {
        var rules = ListedRules()
        rules.fees = fees
        rules.promotions = promotions
        var buffer = ByteBuffer()
        if !rules.isEmpty { buffer.append(tag: Tag.rules.rawValue, nesting: rules.append) }
        return buffer.bytes
    }

    /// Empty if there are none.
    package var encodedRates: [UInt8] {
        guard let exchangeRates else { return [] }
        var buffer = ByteBuffer()
        buffer.append(tag: Tag.exchangeRates.rawValue) { members in
            for (currency, rate) in exchangeRates.sorted { members.append(tag: currency.number, number: rate) }
        }
        return buffer.bytes
    }

    package init(encoded bytes: Bytes) throws(SnapshotError.Cause) {
        self.init()
        var attributes: [String: FieldType] = [:]
        for member in TaggedMembers(bytes) {
            let inner = TaggedMembers(member.run ?? .empty)
            switch Tag(rawValue: member.tag) {
            case .currency: currency = try Currency(stored: member.text)
            case .timeZone: timeZone = try TimeZoneRules.stored(member.text)
            case .serviceFee: serviceFee = Percent(millionths: member.number)
            case .ratingScale: ratingScale = Rating(millionths: member.number)
            case .blurMeters: blurMeters = member.number
            case .ranking:
                for (part, weight) in zip(RankingWeights.parts, inner) {
                    ranking[keyPath: part.value] = Double(bitPattern: UInt64(truncatingIfNeeded: weight.number))
                }
            case .taxRegion: taxes[inner[0]?.text ?? ""] = inner.dropFirst().map(Surcharge.init)
            case .attribute:
                guard let type = FieldType(name: inner[1]?.text ?? "") else {
                    throw .damaged("an attribute has no type")
                }
                attributes[inner[0]?.text ?? ""] = type
            case .rules:
                let rules = ListedRules(stored: member.run ?? .empty)
                fees = rules.fees
                promotions = rules.promotions
            case .exchangeRates:
                let rates = inner.compactMap { rate in Currency(number: rate.tag).map { ($0, rate.number) } }
                exchangeRates = ExchangeRates(Dictionary(rates) { $1 })
            case .format: break  // Older releases stored it.
            case .language: languages.append(member.text)
            case .synonyms: synonyms.append(inner.map(\.text))
            case .wish: wishes.append(inner.map(\.text))
            case .boost:
                guard let filter = try? FilterExpression(parsing: inner[1]?.text ?? "") else {
                    throw .damaged("a boost has no filter")
                }
                boosts.append(Boost(name: inner[0]?.text ?? "", filter: filter, units: inner[2]?.number ?? 0))
            case .varyBy: varyBy = member.text
            case .today: today = CalendarDay(member.text)
            case .ratesDay: exchangeRates?.day = CalendarDay(member.text)
            case nil: throw .damaged("its settings are unreadable")
            }
        }
        schema = Schema(declaring: attributes)
        if let varyBy { schema = schema.including(varyBy) }
    }
}

extension Currency {
    package init(stored code: String) throws(SnapshotError.Cause) {
        guard let currency = Currency(code: code) else { throw .damaged("its currency is unreadable") }
        self = currency
    }
}

extension TimeZoneRules {
    /// Nil for an empty name.
    package static func stored(_ name: String) throws(SnapshotError.Cause) -> TimeZoneRules? {
        let zone = TimeZoneRules(named: name)
        guard zone != nil || name.isEmpty else { throw .unknownTimeZone(name) }
        return zone
    }
}

extension TaggedMembers {
    fileprivate subscript(tag: Int) -> TaggedMember? { first { $0.tag == tag } }
}
