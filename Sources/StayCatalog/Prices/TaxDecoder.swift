import StayFormats
import StayRules

/// Reads the `taxes` setting. Anything that it does not know is a fault, since a misspelt rule would change prices.
struct TaxDecoder {
    let rules: RuleDecoder

    /// An object of regions, or a bare list for the default one.
    func regions(_ value: Value) throws(ValueFault) -> [String: [Surcharge]] {
        if value.kind == .array {
            let rules = try list(value, region: CatalogSettings.defaultTaxRegion)
            return rules.isEmpty ? [:] : [CatalogSettings.defaultTaxRegion: rules]
        }
        guard value.kind == .object else {
            throw ValueFault(value, "is not an object of regions, each with a list of rules")
        }
        var regions: [String: [Surcharge]] = [:]
        for member in value.children {
            let isDefault = FieldName.key(member.key.string) == CatalogSettings.defaultTaxRegion
            let name = isDefault ? CatalogSettings.defaultTaxRegion : member.key.string
            guard regions.updateValue(try list(member, region: name), forKey: name) == nil else {
                throw ValueFault("the region \(quoted(name)) is given twice")
            }
        }
        return regions
    }

    private func list(_ list: Value, region: String) throws(ValueFault) -> [Surcharge] {
        guard list.kind == .array else { throw ValueFault("the region \(quoted(region)) is not a list of rules") }
        var rules: [Surcharge] = []
        for element in list.children {
            guard rules.count < Limits.maxTaxRules else {
                throw ValueFault("the region \(quoted(region)) is past the limit of \(Limits.maxTaxRules) rules")
            }
            do { rules.append(try self.rules.surcharge(element, isTax: true)) } catch {
                throw ValueFault("rule \(rules.count + 1) of \(quoted(region)): \(error.detail)")
            }
        }
        return rules
    }

}
