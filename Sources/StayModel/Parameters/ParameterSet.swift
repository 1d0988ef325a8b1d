/// Some parameters, as a bit for each.
package struct ParameterSet: OptionSet, Sendable {
    package let rawValue: UInt64

    package init(rawValue: UInt64) {
        self.rawValue = rawValue
    }

    package init(_ parameter: Parameter) {
        rawValue = 1 << UInt64(parameter.rawValue)
    }

    package static func of(_ parameters: Parameter...) -> Self { parameters.reduce([]) { $0.union(Self($1)) } }

    package static func with(_ roles: Parameter.Role...) -> Self {
        Parameter.allCases.reduce([]) { roles.contains($1.descriptor.role) ? $0.union(Self($1)) : $0 }
    }

    package func has(_ parameter: Parameter) -> Bool { contains(Self(parameter)) }

    /// In the order of their declaration.
    package var members: Members { Members(rest: rawValue) }

    package struct Members: Sequence, IteratorProtocol {
        var rest: UInt64

        package mutating func next() -> Parameter? {
            defer { rest &= rest &- 1 }
            return Parameter(rawValue: rest.trailingZeroBitCount)
        }
    }
}

extension ParameterSet {
    /// What decides which listings match, and at what price.
    package static let search = with(.stay, .filter, .context)
    /// The same but for the dates, of which `/api/dates` tries many.
    package static let dates = search.subtracting(of(.checkIn, .checkOut))
    /// What one listing's offers are priced and worded by.
    package static let offers = with(.stay).union(of(.currency, .promoCode, .language))
    /// What one listing is shown by.
    package static let listing = offers.union(of(.near, .headline))
}
