import StayRules
import StaySupport

/// The stored form of the settings that answers depend on. The blur's key is left out: it is a secret, and the
/// stored locations are already blurred.
extension CatalogSettings {
    /// They are stored, so a new one goes last.
    private enum Tag: Int {
        case currency, timeZone, serviceFee, ratingScale, blurMeters, ranking, taxRegion, attribute
    }

    var encoded: [UInt8] {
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
        for field in schema.declared {
            buffer.append(tag: Tag.attribute.rawValue) { members in
                members.append(tag: 0, text: field.name)
                members.append(tag: 1, text: field.type.name)
            }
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
            case .taxRegion: taxes[inner[0]?.text ?? ""] = inner.dropFirst().map(TaxRule.init)
            case .attribute:
                guard let type = FieldType(name: inner[1]?.text ?? "") else {
                    throw .damaged("an attribute has no type")
                }
                attributes[inner[0]?.text ?? ""] = type
            case nil: throw .damaged("its settings are unreadable")
            }
        }
        schema = Schema(declaring: attributes)
    }
}

extension TaxRule {
    private enum Tag: Int {
        case name, kind, amount, maxNights, adultsOnly, exemptFromNights
    }

    fileprivate func append(to buffer: inout ByteBuffer) {
        buffer.append(tag: Tag.name.rawValue, text: name)
        buffer.append(tag: Tag.kind.rawValue, number: charge.stored.kind)
        buffer.append(tag: Tag.amount.rawValue, number: charge.stored.amount)
        buffer.append(tag: Tag.maxNights.rawValue, number: maxNights)
        buffer.append(tag: Tag.adultsOnly.rawValue, number: adultsOnly ? 1 : nil)
        buffer.append(tag: Tag.exemptFromNights.rawValue, number: exemptFromNights)
    }

    fileprivate init(_ stored: TaggedMember) {
        let members = TaggedMembers(stored.run ?? .empty)
        func number(_ tag: Tag) -> Int? { members[tag.rawValue]?.number }
        self.init(
            name: members[Tag.name.rawValue]?.text ?? "",
            charge: Charge(kind: number(.kind) ?? 0, amount: number(.amount) ?? 0),
            maxNights: number(.maxNights), adultsOnly: number(.adultsOnly) == 1,
            exemptFromNights: number(.exemptFromNights))
    }
}

extension TaxRule.Charge {
    var stored: (kind: Int, amount: Int) {
        switch self {
        case .percent(let percent): (0, percent.millionths)
        case .includedPercent(let percent): (1, percent.millionths)
        case .perStay(let amount): (2, amount)
        case .perNight(let amount): (3, amount)
        case .perGuestNight(let amount): (4, amount)
        }
    }

    package init(kind: Int, amount: Int) {
        self =
            switch kind {
            case 0: .percent(Percent(millionths: amount))
            case 1: .includedPercent(Percent(millionths: amount))
            case 2: .perStay(amount)
            case 3: .perNight(amount)
            default: .perGuestNight(amount)
            }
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

extension TaggedMember {
    fileprivate var text: String { run?.string ?? "" }
}

extension TaggedMembers {
    fileprivate subscript(tag: Int) -> TaggedMember? { first { $0.tag == tag } }
}
