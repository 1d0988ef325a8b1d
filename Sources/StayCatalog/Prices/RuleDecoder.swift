import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Reads one fee, tax, promotion or child price. A member that it does not know is a fault, since a misspelt limit
/// would change prices. No fault quotes a promotion's code.
struct RuleDecoder {
    /// What a table or an editor keeps beside a rule.
    private static let asides = Set(
        FieldName.list("id description comment createdAt updatedAt insertedAt \(CalendarField.usualOwnerNames)"))

    private let notation: Notation
    /// Whether a rule's own `currency` may differ from that of `notation`, as it may in the settings.
    private let allowsOtherCurrencies: Bool
    private let keys = MemberKeys()

    init(notation: Notation, allowsOtherCurrencies: Bool = false) {
        self.notation = notation
        self.allowsOtherCurrencies = allowsOtherCurrencies
    }

    func surcharge(_ value: Value, isTax: Bool) throws(ValueFault) -> Surcharge {
        var rule = Surcharge(name: "", charge: .perStay(0))
        var charges = [Surcharge.Charge]()
        var isIncluded = false
        let notation = try notation(of: value)
        try forEachMember(of: value) { key, member throws(ValueFault) in
            switch key {
            case "name": rule.name = try isTax ? member.string() : name(member)
            case "percent": charges.append(.percent(try notation.percent(member)))
            case "perstay": charges.append(.perStay(try notation.amount(member)))
            case "pernight": charges.append(.perNight(try notation.amount(member)))
            case "perguest": charges.append(.perGuest(try notation.amount(member)))
            case "perguestnight": charges.append(.perGuestNight(try notation.amount(member)))
            case "included" where isTax: isIncluded = try member.flag()
            case "adultsonly": rule.adultsOnly = try member.flag()
            case "fromage": rule.fromAge = try notation.count(member, in: 0...Occupancy.childAges.count)
            case "maxnights": rule.maxNights = try notation.count(member, in: 1...Limits.maxCount)
            case "exemptfromnights": rule.exemptFromNights = try notation.count(member, in: 1...Limits.maxCount)
            default: throw ValueFault("a \(isTax ? "tax rule" : "fee") has no such field")
            }
        }
        guard !rule.name.isEmpty else { throw ValueFault("it has no name") }
        guard charges.count == 1 else {
            throw ValueFault("it needs exactly one of percent, perStay, perNight, perGuest and perGuestNight")
        }
        rule.charge = charges[0]
        if rule.isFlat, notation !== self.notation { rule.currency = notation.currency }
        guard isIncluded else { return rule }
        guard case .percent(let percent) = rule.charge else { throw ValueFault("only a percent can be included") }
        rule.charge = .includedPercent(percent)
        return rule
    }

    func promotion(_ value: Value) throws(ValueFault) -> Promotion {
        var rule = Promotion(name: "", reduction: .amount(0))
        var reductions = [Promotion.Reduction]()
        let notation = try notation(of: value)
        try forEachMember(of: value) { key, member throws(ValueFault) in
            func count(from least: Int) throws(ValueFault) -> Int {
                try notation.count(member, in: least...Limits.maxCount)
            }
            switch key {
            case "name": rule.name = try name(member)
            case "percent": reductions.append(.percent(try notation.percent(member)))
            case "amount": reductions.append(.amount(try notation.amount(member)))
            case "freenights": reductions.append(.freeNights(try count(from: 1)))
            case "minnights": rule.minNights = try count(from: 0)
            case "maxnights": rule.maxNights = try count(from: 1)
            case "mindaysahead": rule.minDaysAhead = try count(from: 0)
            case "maxdaysahead": rule.maxDaysAhead = try count(from: 0)
            case "startdate": rule.startDate = try notation.day(member).clamped(slack: 1)
            case "enddate": rule.endDate = try notation.day(member).clamped(slack: 1)
            case "code": rule.code = try code(member)
            default: throw ValueFault("a promotion has no such field")
            }
        }
        guard !rule.name.isEmpty else { throw ValueFault("it has no name") }
        guard reductions.count == 1 else { throw ValueFault("it needs exactly one of percent, amount and freeNights") }
        rule.reduction = reductions[0]
        if case .amount = rule.reduction, notation !== self.notation { rule.currency = notation.currency }
        return rule
    }

    func childPrice(_ value: Value) throws(ValueFault) -> ChildPrice {
        var maxAge: Int?
        var perNight: Money?
        _ = try notation(of: value)
        try forEachMember(of: value) { key, member throws(ValueFault) in
            switch key {
            case "maxage": maxAge = try notation.count(member, in: 0...Occupancy.childAges.count)
            case "pernight": perNight = try notation.amount(member)
            case "name": break
            default: throw ValueFault("a child price has no such field")
            }
        }
        guard let maxAge, let perNight else { throw ValueFault("it needs maxAge and perNight") }
        return ChildPrice(maxAge: maxAge, perNight: perNight)
    }

    private func notation(of rule: Value) throws(ValueFault) -> Notation {
        guard rule.kind == .object else { throw ValueFault("it is not an object") }
        guard let stated = rule.children.first(where: { keys[$0.key] == "currency" && !$0.isAbsent }) else {
            return notation
        }
        guard let currency = Currency(code: stated.text.trimmed.string) else {
            throw ValueFault("currency: \(ValueFault(stated, "is not a three-letter ISO 4217 code").detail)")
        }
        guard currency != notation.currency else { return notation }
        guard allowsOtherCurrencies else {
            throw ValueFault("it is in \(currency.code), but the listing is in \(notation.currency.code)")
        }
        return notation.reading(currency, timeZone: nil)
    }

    /// Leaves out blanks, as a table has in the columns that a rule does not use.
    private func forEachMember(of rule: Value, _ read: (String, Value) throws(ValueFault) -> Void) throws(ValueFault) {
        var seen: [String] = []
        for member in rule.children {
            let key = keys[member.key]
            // "None" may be a name or a code.
            let isText = key == "name" || key == "code"
            let isBlank =
                isText
                ? member.kind == .null || (member.kind == .string && member.text.trimmed.isEmpty) : member.isAbsent
            guard !isBlank, key != "currency", !Self.asides.contains(key) else { continue }
            do throws(ValueFault) {
                guard !seen.contains(key) else { throw ValueFault("it is given twice") }
                seen.append(key)
                try read(key, member)
            } catch {
                throw ValueFault("\(printable(member.key.string)): \(error.detail)")
            }
        }
    }

    private func name(_ value: Value) throws(ValueFault) -> String {
        guard value.text.count <= Limits.maxRuleNameBytes else {
            throw ValueFault("it is past the limit of \(Limits.maxRuleNameBytes) bytes")
        }
        return try value.string()
    }

    private func code(_ value: Value) throws(ValueFault) -> PromoCode {
        guard value.kind == .string || value.kind == .number, value.text.count <= SearchLimits.maxPromoCodeBytes,
            let code = PromoCode(value.text.string)
        else {
            throw ValueFault("it is not text of up to \(SearchLimits.maxPromoCodeBytes) bytes with a letter or a digit")
        }
        return code
    }
}

/// `FieldName.key`, remembered, since the same few names come up in every rule.
private final class MemberKeys {
    private let known = ByteTable<String>()

    subscript(name: Bytes) -> String {
        if let key = known[name] { return key }
        guard name.count <= CatalogLimits.nameBytes else { return "" }
        let key = FieldName.key(name.string)
        if known.count < CatalogLimits.fieldNames { known.insert(key, for: name) }
        return key
    }
}
