import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Reads fees, taxes, promotions or child prices, one at a time. No fault quotes a promotion's code.
struct RuleReader {
    let fields: FieldMap
    /// Nil in the settings, where nothing can be left open and a rule may have a currency of its own.
    let worker: Worker?
    let notation: Notation
    let ends: EndDates
    /// The path of the list that the rules are in, if they are in one.
    var listPath: String?

    private var isInOwnWords: Bool {
        fields.part.table == nil && fields[.per] == nil && fields.part.namesEndsAsOurs
            && listPath.map { FieldName.key($0) == FieldName.key(fields.part.kind.rawValue) } != false
    }

    /// Adds the rules of a list, which may be JSON text as in a table's cell; or none of them, if it throws.
    func add(list: Value, to rules: inout ListedRules, parser: JSONParser) throws(ValueFault) {
        guard list.holdsSomething else { return }
        guard case let elements = list.parsed(by: parser), elements.kind == .array else {
            throw ValueFault("it is not a list of rules")
        }
        var extended = rules
        for (index, element) in elements.children.enumerated() {
            do throws(ValueFault) {
                guard element.kind == .object else { throw ValueFault("it is not an object") }
                do { try fields.load(element) } catch { throw ValueFault(error.description) }
                try addLoaded(to: &extended)
            } catch {
                throw ValueFault("rule \(index + 1): \(error.detail)")
            }
        }
        rules = extended
    }

    func addLoaded(to rules: inout ListedRules) throws(ValueFault) {
        guard try isInForce() else { return }
        let notation = try ownNotation()
        switch fields.part.kind {
        case .fees: rules.fees += try [fee(notation)].compactMap(\.self)
        case .taxes: rules.taxes.append(try surcharge(notation))
        case .promotions: rules.promotions.append(try promotion(notation))
        default:
            guard let maxAge = try count(.maxAge, in: 0...Occupancy.childAges.count),
                let price = try read(.perNight, notation.amount)
            else {
                throw ValueFault("it needs maxAge and perNight")
            }
            rules.childPrices.append(ChildPrice(maxAge: maxAge, perNight: price))
        }
        try rules.checkLimits()
    }

    private func isInForce() throws(ValueFault) -> Bool {
        guard fields.hasOthers else { return true }
        if let worker { return !worker.hiddenRows.leavesOut(fields) && !worker.raiseQuestions(in: fields) }
        try fields.forEachOther { match throws(ValueFault) in
            guard match.value.holdsSomething else { return }
            throw ValueFault("\(printable(match.source.path)): a \(fields.part.kind.noun) has no such field")
        }
        return true
    }

    /// An application lists all that it may ever charge, with an amount and a unit. A rule in stayedge's own words is meant.
    private func fee(_ notation: Notation) throws(ValueFault) -> Surcharge? {
        var rule = try surcharge(notation)
        guard let worker, fields[.amount]?.isAbsent == false, let name = fields[Meaning(RowField.name)] else {
            return rule
        }
        var isMandatory = false
        fields.forEachOther {
            isMandatory = isMandatory || FeeNames.tellsIfMandatory($0.source.path) && !$0.value.isAbsent
        }
        // An extra is the guest's choice, unless its own flag says that it is not.
        if !isMandatory, case let source = Name(listPath ?? fields.part.table ?? ""), source.has(Words.extras),
            !source.has(Words.fees), fields.part.bindings.contains(where: { FeeNames.tellsIfMandatory($0.path) })
        {
            return nil
        }
        let subject = "fee \(rule.name)"
        switch FeeNames.payer(of: rule.name) {
        case .pets: rule.petsOnly = fields[.petsOnly]?.isAbsent == false ? rule.petsOnly : true
        case .nobody where !isMandatory && !worker.ignores(subject): return nil
        case .unknown where !isMandatory && !worker.ignores(subject):
            worker.inquiry.raise(
                .conditionalFee(name: rule.name, path: name.source.path, in: fields.part), about: subject)
        default: break
        }
        return rule
    }

    private func surcharge(_ notation: Notation) throws(ValueFault) -> Surcharge {
        var charges: [Surcharge.Charge] = []
        for field in RowField.bases {
            guard let basis = Charge.Basis(rawValue: field.stringValue) else { continue }
            charges += try [read(field) { match throws(ValueFault) in try notation.charge(match, as: basis) }]
                .compactMap(\.self)
        }
        if fields[.amount]?.isAbsent == false {
            let isPercent = try flag(.isPercent)
            let basis = try read(.per) { match throws(ValueFault) -> Charge.Basis in
                if isPercent { return .percent }
                guard
                    let basis = Charge.Basis(
                        written: fields.all(Meaning(.per)).map(\.value.text.string).joined(separator: " "))
                else {
                    throw ValueFault(match.value, "is not a way to count, such as per night")
                }
                return basis
            }
            charges += try [
                basis.flatMap { basis throws(ValueFault) in
                    try read(.amount) { match throws(ValueFault) in try notation.charge(match, as: basis) }
                }
            ].compactMap(\.self)
        }
        let name = try name()
        guard charges.count == 1 else {
            throw ValueFault("it needs exactly one of percent, perStay, perNight, perGuest and perGuestNight")
        }
        var rule = Surcharge(
            name: name, charge: charges[0], maxNights: try count(.maxNights, in: 1...Limits.maxCount),
            adultsOnly: try flag(.adultsOnly),
            fromAge: try count(.fromAge, in: 0...Occupancy.childAges.count),
            exemptFromNights: try count(.exemptFromNights, in: 1...Limits.maxCount), petsOnly: try flag(.petsOnly))
        rule.startDate = try day(.startDate)
        rule.endDate = try day(.endDate).map(end)
        if let start = rule.startDate, let end = rule.endDate, end <= start {
            throw ValueFault("endDate: \(end) is not after \(start); the end is the day after the last night")
        }
        if rule.isFlat, notation !== self.notation { rule.currency = notation.currency }
        guard try flag(.included) else { return rule }
        guard case .percent(let percent) = rule.charge else { throw ValueFault("only a percent can be included") }
        rule.charge = .includedPercent(percent)
        return rule
    }

    /// Of a fee or a tax, which ends as seasons do.
    private func end(writtenAs day: CalendarDay) throws(ValueFault) -> CalendarDay {
        let next = day.advanced(by: 1)
        let isShown = !isInOwnWords && ends != .exclusive && next.components.day == 1
        if ends.areSeasonsInclusive || isShown { return next.clamped(slack: 1) }
        guard ends == .doubted || (ends != .exclusive && next.components.day == 1) else { return day }
        guard let worker else {
            let line = ConfigValue.setting("inclusiveEndDates", true)
            throw ValueFault("endDate: \(day) may be its last night; if so say \(line), and otherwise false")
        }
        worker.inquiry.raise(.inclusiveEnds, about: "inclusiveEndDates")
        return day
    }

    private func promotion(_ notation: Notation) throws(ValueFault) -> Promotion {
        let reductions: [Promotion.Reduction?] = [
            try read(.percent) { match throws(ValueFault) in
                .percent(try notation.percent(match.value, in: match.source.binding.units))
            },
            try read(.amount, notation.amount).map { .amount($0) },
            try count(.freeNights, in: 1...Limits.maxCount).map { .freeNights($0) },
        ]
        let name = try name()
        guard case let given = reductions.compactMap(\.self), given.count == 1 else {
            throw ValueFault("it needs exactly one of percent, amount and freeNights")
        }
        var rule = Promotion(name: name, reduction: given[0])
        rule.minNights = try count(.minNights, in: 0...Limits.maxCount)
        rule.maxNights = try count(.maxNights, in: 1...Limits.maxCount)
        rule.minDaysAhead = try count(.minDaysAhead, in: 0...Limits.maxCount)
        rule.maxDaysAhead = try count(.maxDaysAhead, in: 0...Limits.maxCount)
        rule.startDate = try day(.startDate)
        rule.endDate = try day(.endDate)
        rule.code = try code()
        if case .amount = rule.reduction, notation !== self.notation { rule.currency = notation.currency }
        return rule
    }

    private func ownNotation() throws(ValueFault) -> Notation {
        let stated = try read(.currency) { match throws(ValueFault) in
            guard let currency = Currency(code: match.value.text.trimmed.string) else {
                throw ValueFault(match.value, "is not a three-letter ISO 4217 code")
            }
            return currency
        }
        guard let stated, stated != notation.currency else { return notation }
        guard worker == nil else {
            throw ValueFault("it is in \(stated.code), but the listing is in \(notation.currency.code)")
        }
        return notation.reading(stated, timeZone: nil)
    }

    /// "None" may be a name or a code.
    private func text(_ field: RowField) -> Value? {
        fields[field].flatMap { $0.kind == .null || ($0.kind == .string && $0.text.trimmed.isEmpty) ? nil : $0 }
    }

    private func name() throws(ValueFault) -> String {
        guard let value = text(.name) else {
            // A table may have no column for one.
            guard !isInOwnWords, fields[.name] == nil else { throw ValueFault("it has no name") }
            if let listPath { return ChargeNames.title(of: listPath) }
            return fields.part.kind == .promotions ? "Discount" : fields.part.kind == .taxes ? "Tax" : "Fee"
        }
        guard value.text.count <= Limits.maxRuleNameBytes || (worker == nil && fields.part.kind == .taxes) else {
            throw ValueFault("name: it is past the limit of \(Limits.maxRuleNameBytes) bytes")
        }
        return try value.string()
    }

    private func code() throws(ValueFault) -> PromoCode? {
        guard let value = text(.code) else { return nil }
        guard value.kind == .string || value.kind == .number, value.text.count <= SearchLimits.maxPromoCodeBytes,
            let code = PromoCode(value.text.string)
        else {
            throw ValueFault(
                "code: it is not text of up to \(SearchLimits.maxPromoCodeBytes) bytes with a letter or a digit")
        }
        return code
    }

    private func day(_ field: RowField) throws(ValueFault) -> CalendarDay? {
        try read(field) { match throws(ValueFault) in try notation.day(match.value).clamped(slack: 1) }
    }

    private func flag(_ field: RowField) throws(ValueFault) -> Bool {
        try read(field) { match throws(ValueFault) in try match.value.flag() } ?? false
    }

    private func count(_ field: RowField, in range: ClosedRange<Int>) throws(ValueFault) -> Int? {
        try read(field) { match throws(ValueFault) in try notation.count(match.value, in: range) }
    }

    /// Leaves out blanks, as a table has in the columns that a rule does not use.
    private func read<Result>(_ field: RowField, _ decode: (FieldMap.Match) throws(ValueFault) -> Result)
        throws(ValueFault) -> Result?
    {
        guard let match = fields[Meaning(field)], !match.value.isAbsent else { return nil }
        do throws(ValueFault) {
            guard
                fields.hasNoRivals || field == .per || field == .name
                    || fields.all(Meaning(field)).count(where: { !$0.value.isAbsent }) == 1
            else { throw ValueFault("it is given twice") }
            return try decode(match)
        } catch {
            throw ValueFault("\(printable(match.source.path)): \(error.detail)")
        }
    }
}

extension Notation {
    func charge(_ match: FieldMap.Match, as basis: Charge.Basis) throws(ValueFault) -> Surcharge.Charge {
        switch basis {
        case .percent: .percent(try percent(match.value, in: match.source.binding.units))
        case .includedPercent: .includedPercent(try percent(match.value, in: match.source.binding.units))
        case .perStay: .perStay(try amount(match))
        case .perNight: .perNight(try amount(match))
        case .perGuest: .perGuest(try amount(match))
        case .perGuestNight: .perGuestNight(try amount(match))
        }
    }
}

extension ListedRules {
    mutating func append(contentsOf other: ListedRules) {
        fees += other.fees
        taxes += other.taxes
        promotions += other.promotions
        childPrices += other.childPrices
    }

    func checkLimits() throws(ValueFault) {
        func check(_ count: Int, _ limit: Int, _ kind: PartKind) throws(ValueFault) {
            guard count <= limit else { throw ValueFault("it is past the limit of \(limit) \(kind)") }
        }
        try check(fees.count, Limits.maxFees, .fees)
        try check(taxes.count, Limits.maxTaxRules, .taxes)
        try check(promotions.count, Limits.maxPromotions, .promotions)
        try check(childPrices.count, Limits.maxChildPrices, .childPrices)
        let byGuestNight = fees.reduce(0) { sum, fee in
            if case .perGuestNight(let amount) = fee.charge { sum + amount } else { sum }
        }
        guard byGuestNight <= Limits.maxAmount else {
            throw ValueFault("the perGuestNight fees together are past the limit of \(Limits.maxAmount) minor units")
        }
    }
}
