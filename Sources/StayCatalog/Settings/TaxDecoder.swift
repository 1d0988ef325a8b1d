import StayFormats
import StayRules

/// Reads the `taxes` setting. Anything that it does not know is a fault, since a misspelt rule would change prices.
struct TaxDecoder {
    let notation: Notation

    /// An object of regions, or a bare list for the default one.
    func regions(_ value: Value) throws(ValueFault) -> [String: [TaxRule]] {
        if value.kind == .array {
            let rules = try rules(value, region: CatalogSettings.defaultTaxRegion)
            return rules.isEmpty ? [:] : [CatalogSettings.defaultTaxRegion: rules]
        }
        guard value.kind == .object else {
            throw ValueFault(value, "is not an object of regions, each with a list of rules")
        }
        var regions: [String: [TaxRule]] = [:]
        for member in value.children {
            let isDefault = FieldName.key(member.key.string) == CatalogSettings.defaultTaxRegion
            let name = isDefault ? CatalogSettings.defaultTaxRegion : member.key.string
            guard regions.updateValue(try rules(member, region: name), forKey: name) == nil else {
                throw ValueFault("the region \(quoted(name)) is given twice")
            }
        }
        return regions
    }

    private func rules(_ list: Value, region: String) throws(ValueFault) -> [TaxRule] {
        guard list.kind == .array else { throw ValueFault("the region \(quoted(region)) is not a list of rules") }
        var rules: [TaxRule] = []
        for element in list.children {
            guard rules.count < Limits.maxTaxRules else {
                throw ValueFault("the region \(quoted(region)) is past the limit of \(Limits.maxTaxRules) rules")
            }
            do { rules.append(try rule(element)) } catch {
                throw ValueFault("rule \(rules.count + 1) of \(quoted(region)): \(error.detail)")
            }
        }
        return rules
    }

    private func rule(_ value: Value) throws(ValueFault) -> TaxRule {
        var rule = TaxRule(name: "", charge: .perStay(0))
        var charges = [TaxRule.Charge]()
        var isIncluded = false
        for member in value.children where member.kind != .null {
            do throws(ValueFault) {
                switch FieldName.key(member.key.string) {
                case "name": rule.name = try member.string()
                case "percent": charges.append(.percent(try notation.percent(member)))
                case "perstay": charges.append(.perStay(try notation.amount(member)))
                case "pernight": charges.append(.perNight(try notation.amount(member)))
                case "perguestnight": charges.append(.perGuestNight(try notation.amount(member)))
                case "included": isIncluded = try member.flag()
                case "adultsonly": rule.adultsOnly = try member.flag()
                case "maxnights": rule.maxNights = try notation.count(member, in: 1...Limits.maxCount)
                case "exemptfromnights": rule.exemptFromNights = try notation.count(member, in: 1...Limits.maxCount)
                case "id", "description", "comment": break
                default: throw ValueFault("a tax rule has no such field")
                }
            } catch {
                throw ValueFault("\(printable(member.key.string)): \(error.detail)")
            }
        }
        guard !rule.name.isEmpty else { throw ValueFault("it has no name") }
        guard charges.count == 1 else {
            throw ValueFault("it needs exactly one of percent, perStay, perNight and perGuestNight")
        }
        rule.charge = charges[0]
        guard isIncluded else { return rule }
        guard case .percent(let percent) = rule.charge else { throw ValueFault("only a percent can be included") }
        rule.charge = .includedPercent(percent)
        return rule
    }
}
