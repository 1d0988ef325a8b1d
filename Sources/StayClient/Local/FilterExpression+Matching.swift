extension FilterExpression.Node {
    /// Whether a listing passes; nil if that depends on an attribute that the device does not know.
    func isMet(by value: (_ attribute: String) -> ListingFacts.Fact<AttributeValue?>) -> Bool? {
        switch self {
        case .not(let inner):
            return inner.isMet(by: value).map(!)
        case .all(let parts):
            let outcomes = parts.map { $0.isMet(by: value) }
            return outcomes.contains(false) ? false : outcomes.contains(nil) ? nil : true
        case .any(let parts):
            let outcomes = parts.map { $0.isMet(by: value) }
            return outcomes.contains(true) ? true : outcomes.contains(nil) ? nil : false
        case .test(let attribute, let test):
            guard case .known(let own) = value(attribute.text) else { return nil }
            return own.map(test.isMet) ?? false
        }
    }
}

extension FilterExpression.Test {
    fileprivate func isMet(by value: AttributeValue) -> Bool {
        switch self {
        case .exists: value.labels?.isEmpty != true
        case .isAmong(let operands): operands.contains { value.holds($0.text) }
        case .isBetween(let low, let high): value.stands(.atLeast, low.text) && value.stands(.atMost, high.text)
        case .compares(let comparison, let operand): value.stands(comparison, operand.text)
        }
    }
}

extension AttributeValue {
    /// Where it stands in an order, for a number, a day or a Boolean.
    var rank: Double? {
        switch storage {
        case .number(let number): number
        case .boolean(let flag): flag ? 1 : 0
        case .text(let text): CalendarDay(text).map { Double($0.number) }
        case .labels: nil
        }
    }

    fileprivate func holds(_ written: String) -> Bool {
        switch storage {
        case .number(let number): return number == Double(written)
        case .boolean(let flag): return String(flag) == written.lowercased()
        case .text, .labels:
            let label = written.foldedLabel
            return !label.isEmpty && labels?.contains { $0.foldedLabel == label } == true
        }
    }

    fileprivate func stands(_ comparison: FilterExpression.Comparison, _ written: String) -> Bool {
        guard let rank, let bound = Double(written) ?? AttributeValue(written).rank else { return false }
        return switch comparison {
        case .below: rank < bound
        case .atMost: rank <= bound
        case .above: rank > bound
        case .atLeast: rank >= bound
        }
    }
}

extension Filterable {
    /// What is known of an attribute: from `facts.attributes`, or else from the standard field of that name.
    func attribute(_ name: String, in facts: ListingFacts) -> ListingFacts.Fact<AttributeValue?> {
        if let value = facts.attributes[name] { return .known(value) }
        switch name {
        case "guests": return .known(AttributeValue(max(1, guests)))
        case "amenities": return .known(AttributeValue(Array(amenities)))
        case "petsAllowed": return facts.petsAllowed.map { .known(AttributeValue($0)) } ?? .unknown
        case "rating": return facts.rating.asAttribute()
        case "bedrooms": return facts.bedrooms.asAttribute()
        default: return facts.hasEveryAttribute ? .known(nil) : .unknown
        }
    }
}

extension ListingFacts.Fact {
    fileprivate func asAttribute<Known: AttributeScalar>() -> ListingFacts.Fact<AttributeValue?> where Value == Known? {
        if case .known(let value) = self { .known(value?.attributeValue) } else { .unknown }
    }
}
