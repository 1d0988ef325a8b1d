import StayFormats
import StayModel
import StayRules

/// Reads the `ranking` setting: the weights, `boosts` and `varyBy`.
enum RankingSetting {
    /// The schema with the field that `varyBy` names, which has to be known before any row is looked at.
    static func schema(_ schema: Schema, for ranking: Value) throws(ValueFault) -> Schema {
        guard let name = try variedName(in: ranking, schema: schema) else { return schema }
        if let field = schema.field(named: name) {
            guard field.uses.contains(.attribute) || field.tag == StandardField.place.tag, field.type != .labels else {
                throw ValueFault("varyBy needs an attribute of which a listing has one value, not \(quoted(name))")
            }
        } else if let objection = AttributeSetting.objection(to: name) {
            throw ValueFault("varyBy's \(quoted(name)) \(objection)")
        }
        return schema.including(name)
    }

    /// - Precondition: The settings have their schema and their currency.
    static func read(_ ranking: Value, into settings: inout CatalogSettings) throws(ValueFault) {
        let parts = RankingWeights.parts
        guard ranking.kind == .object else { throw ValueFault(ranking, "is not an object of weights") }
        settings.varyBy = try variedName(in: ranking, schema: settings.schema)
        for member in ranking.children {
            let key = FieldName.key(member.key.string)
            if key == "boosts" {
                settings.boosts = try boosts(member, in: settings)
            } else if let part = parts.first(where: { $0.key == key }) {
                settings.ranking[keyPath: part.value] = try weight(member, of: part.key)
            } else if key != "varyby" {
                let known = parts.map(\.key) + ["boosts", "varyBy"]
                throw ValueFault("\(quoted(member.key.string)) is not one of \(listed(known))")
            }
        }
        guard parts.contains(where: { settings.ranking[keyPath: $0.value] > 0 }) else {
            throw ValueFault("every weight is 0")
        }
    }

    /// As the schema writes it, if the schema has it.
    private static func variedName(in ranking: Value, schema: Schema) throws(ValueFault) -> String? {
        guard let member = ranking.member(keyed: "varyby") else { return nil }
        guard member.kind == .string else { throw ValueFault(member, "is not the name of an attribute, for varyBy") }
        let name = member.text.trimmed.string
        return schema.fields.first { FieldName.key($0.name) == FieldName.key(name) }?.name ?? name
    }

    private static func weight(_ value: Value, of part: String) throws(ValueFault) -> Double {
        guard value.kind == .number, let weight = Double(value.text.string),
            (0...RankingWeights.maxWeight).contains(weight)
        else { throw ValueFault(value, "is not a weight from 0 to \(Int(RankingWeights.maxWeight)), for \(part)") }
        return weight
    }

    /// A list of boosts, or an object of them by name.
    private static func boosts(_ list: Value, in settings: CatalogSettings) throws(ValueFault) -> [Boost] {
        guard list.isContainer || list.kind == .null else { throw ValueFault(list, "is not a list of boosts") }
        var boosts: [Boost] = []
        for entry in list.children {
            let boost = try boost(entry, named: list.kind == .object ? entry.key.string : nil, in: settings)
            guard !boosts.contains(where: { $0.name == boost.name }) else {
                throw ValueFault("two boosts are named \(quoted(boost.name))")
            }
            guard boosts.count < Limits.maxBoosts else {
                throw ValueFault("it is past the limit of \(Limits.maxBoosts) boosts")
            }
            boosts.append(boost)
        }
        if !boosts.isEmpty, settings.schema.field(named: "boosts") != nil {
            throw ValueFault("an attribute is named boosts, which is where a response marks a boosted listing")
        }
        return boosts
    }

    private static func boost(_ entry: Value, named key: String?, in settings: CatalogSettings) throws(ValueFault)
        -> Boost
    {
        guard let name = try entry.member(keyed: "name")?.string() ?? key, !name.allSatisfy(\.isWhitespace),
            let filter = entry.member(keyed: "filter"), let points = entry.member(keyed: "points"),
            entry.children.allSatisfy({ ["name", "filter", "points"].contains(FieldName.key($0.key.string)) })
        else {
            throw ValueFault(
                #"a boost has just a name, a filter and points: {"name": "New", "filter": "reviewCount < 3", "points": 5}"#
            )
        }
        guard name.utf8.count <= Limits.maxRuleNameBytes else {
            throw ValueFault("a boost's name is past the limit of \(Limits.maxRuleNameBytes) bytes")
        }
        let range = Boost.points
        guard let number = DecimalNumber(points.text.trimmed), let whole = number.bounds(fractionDigits: 0),
            whole.lowerBound >= range.lowerBound, whole.upperBound <= range.upperBound,
            let units = number.scaled(fractionDigits: Scoring.fractionDigits)
        else {
            throw ValueFault(
                points, "is not from \(range.lowerBound) to \(range.upperBound) points, for \(quoted(name))")
        }
        let text = try filter.string()
        do throws(FilterError) {
            let expression = try FilterExpression(parsing: text)
            _ = try Condition(expression, in: settings)
            return Boost(name: name, filter: expression, units: Int(units))
        } catch {
            throw ValueFault("in the filter of the boost \(quoted(name)), \(error)")
        }
    }
}

extension Value {
    /// The first member that is not null and whose name has this `FieldName.key`.
    fileprivate func member(keyed key: String) -> Value? {
        kind == .object ? children.first { $0.kind != .null && FieldName.key($0.key.string) == key } : nil
    }
}
