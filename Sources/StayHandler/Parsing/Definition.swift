import StayModel
import StayRules

/// How the server reads a parameter, and what OpenAPI says of it.
final class Definition: Sendable {
    typealias Node = OpenAPI.Node
    typealias Store<Value> = @Sendable (inout Arguments, Value) -> Void

    let schema: Node
    /// The examples make one valid search together, so a "try it" button works as it is.
    let example: Node?
    let summary: String
    /// Whether each value of a list is given by itself, since it may hold commas.
    let isRepeated: Bool
    let read: @Sendable (inout Arguments, Parameter) -> Void

    /// One value.
    init<Value: Equatable & Sendable>(
        _ kind: ValueKind<Value>, _ example: Node?, _ summary: String, store: @escaping Store<Value>
    ) {
        (schema, self.example, self.summary, isRepeated) = (kind.schema, example, summary, false)
        read = { arguments, parameter in
            if let value = arguments.value(parameter, as: kind) { store(&arguments, value) }
        }
    }

    /// Distinct values, comma-separated or repeated.
    init<Value: Hashable & Sendable>(
        listOf kind: ValueKind<Value>, atMost limit: Int, _ example: Node?, _ summary: String,
        store: @escaping Store<[Value]>
    ) {
        (schema, self.example, self.summary, isRepeated) = (
            .list(of: kind.schema, upTo: limit), example, summary, false
        )
        read = { arguments, parameter in
            let values = arguments.list(parameter, of: kind, atMost: limit)
            store(&arguments, values)
        }
    }

    /// A value each time that it is given.
    init<Value: Sendable>(
        each kind: ValueKind<Value>, atMost limit: Int, _ example: Node?, _ summary: String,
        store: @escaping Store<[Value]>
    ) {
        (schema, self.example, self.summary, isRepeated) = (.list(of: kind.schema, upTo: limit), example, summary, true)
        read = { arguments, parameter in
            let values = arguments.repeatedValues(parameter, of: kind, atMost: limit)
            store(&arguments, values)
        }
    }
}

extension RouteKind {
    func definition(of parameter: Parameter) -> Definition {
        switch (self, parameter) {
        case (.hotels, .sort): HotelsRoute.sort
        case (.dates, .nights): DatesRoute.nights
        case (.suggest, .limit): SuggestRoute.limit
        default: parameter.definition
        }
    }
}
