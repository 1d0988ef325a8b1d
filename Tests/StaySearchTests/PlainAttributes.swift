import Foundation
import StayModel
import StayRules
import StaySupport

/// A listing's attributes as docs/attributes.md gives them, in decimals and text rather than ranks and bitmaps.
struct PlainAttributes {
    let listing: Listing
    let schema: Schema

    /// A day or a Boolean is a number here.
    func number(_ name: String) -> Decimal? {
        guard case .scalar(let stored) = listing[name, in: schema] else { return name == "petsAllowed" ? 0 : nil }
        return ["bathrooms", "height", "rating"].contains(name) ? Decimal(stored) / 1_000_000 : Decimal(stored)
    }

    func labels(_ name: String) -> Set<[UInt8]> {
        switch listing[name, in: schema] {
        case .text(let label): [Folding.label(label)]
        case .list(let labels): Set(labels.map(Folding.label))
        default: []
        }
    }

    func passes(_ node: FilterExpression.Node) -> Bool {
        switch node {
        case .all(let parts): parts.allSatisfy(passes)
        case .any(let parts): parts.contains(where: passes)
        case .not(let inner): !passes(inner)
        case .test(let name, let test): passes(test, name.text)
        }
    }

    private func passes(_ test: FilterExpression.Test, _ name: String) -> Bool {
        func stands(_ relation: (Decimal, Decimal) -> Bool, _ operand: FilterExpression.Operand) -> Bool {
            let text = operand.text
            let whole = CalendarDay(text)?.number ?? Bool(text).map { $0 ? 1 : 0 }
            guard let own = number(name), let written = whole.map({ Decimal($0) }) ?? Decimal(string: text) else {
                return false
            }
            return relation(own, written)
        }
        return switch test {
        case .exists: number(name) != nil || !labels(name).isEmpty
        case .isAmong(let values): values.contains { stands(==, $0) || labels(name).contains(Folding.label($0.text)) }
        case .isBetween(let low, let high): stands(>=, low) && stands(<=, high)
        case .compares(.below, let value): stands(<, value)
        case .compares(.atMost, let value): stands(<=, value)
        case .compares(.above, let value): stands(>, value)
        case .compares(.atLeast, let value): stands(>=, value)
        }
    }
}

extension FilterExpression.Node {
    var names: Set<String> {
        switch self {
        case .all(let parts), .any(let parts): Set(parts.flatMap(\.names))
        case .not(let inner): inner.names
        case .test(let name, _): [name.text]
        }
    }
}
